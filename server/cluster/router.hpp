// Decides for each player who connects whether its character is here, elsewhere or yet to be made.
// It keeps the questions for the directory, and the answers until they are used.
#pragma once

#include <set>

#include "server/cluster/registration.hpp"
#include "server/session/routing.hpp"

namespace patina {

class World;

class Router {
 public:
  // After this, a player is told why there is no answer, and its client tries again by itself.
  static constexpr Time patience = std::chrono::milliseconds{2500};

  // `listed` are the identities that the directory has for this world.
  Router(Redirect own_address, const std::vector<std::string>& listed)
      : own_address_(std::move(own_address)), listed_(listed.begin(), listed.end()) {}

  Routing route(const World& world, const Applicant& applicant);
  [[nodiscard]] bool has_questions() const { return !questions_.empty(); }
  // No answer from before that holds any longer.
  void note_arrival(const std::string& identity) {
    listed_.insert(identity);
    verdicts_.erase(identity);
  }

  // Adds the questions, and some of the characters that are gone.
  void write(const World& world, SyncRequest& request);
  // Once that request has been committed, and the world has taken its arrivals.
  void read(const World& world, const SyncRequest& request, SyncReply& reply);

 private:
  [[nodiscard]] bool is_in_use(const World& world, const std::string& identity) const;

  Redirect own_address_;
  std::map<std::string, std::string> questions_;  // The name that each identity wants.
  std::map<std::string, directory::Verdict> verdicts_;
  std::set<std::string> listed_;
  std::string last_checked_;  // Of those.
};

}  // namespace patina

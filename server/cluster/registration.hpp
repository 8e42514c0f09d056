// A server's hold on its world in the database, and its regular exchange with that. It knows
// nothing of the simulation, so it can run off the tick's thread.
#pragma once

#include <map>
#include <memory>

#include "common/tick.hpp"
#include "server/cluster/directory.hpp"
#include "server/cluster/options.hpp"

namespace patina {

struct BanChange {
  std::string identity{};
  std::optional<std::string> reason{};  // None lifts it.
  bool yields = false;                  // To whatever the cluster already says of that key.

  bool operator==(const BanChange&) const = default;
};

// Departures that are saved and, for a transient world, all that it had at that moment.
struct Handover {
  std::vector<Journey> departures{};
  std::optional<std::vector<Journey>> checkpoint{};
  std::int64_t arrived = 0;
};

struct SyncRequest {
  JourneyCursor posted{};
  JourneyCursor arrived{};
  std::int64_t saved_arrivals = 0;
  std::shared_ptr<const Handover> handover{};
  std::vector<directory::Resident> players{};  // To locate.
  std::vector<std::string> released{};
  std::vector<BanChange> bans{};
  std::int64_t bans_seen = 0;
  std::size_t player_count = 0;
  std::optional<std::pair<std::int64_t, std::string>> census{};  // With the number of its audit.
  bool wants_overview = false;
  bool is_last = false;  // The server is stopping, and claims nobody.
};

struct Overview {
  std::vector<Destination> destinations{};
  std::vector<std::string> web_addresses{};
  std::vector<BanChange> bans{};
  std::int64_t bans_version = 0;
  std::int64_t audit = 0;  // The last that was begun.
};

struct SyncReply {
  std::int64_t posted = 0;
  std::vector<Journey> arrivals{};
  std::map<std::string, directory::Verdict> verdicts{};
  std::optional<Overview> overview{};
};

// A Result's error is final: this server must stop. What may pass is thrown as a DatabaseError.
class Registration {
 public:
  struct Counts {
    std::int64_t departures = 0;
    std::int64_t arrivals = 0;
  };

  Registration(std::unique_ptr<Database> database, ClusterOptions options, std::string server_key);

  // Takes the world over from any server that has lost it, unless the save does not fit the
  // journal. A transient world gets its name here. Gives how many journeys the cluster knows of.
  Result<Counts> take_over(const Membership& saved);
  // One transaction, which also renews the lease. A repeat is harmless.
  Result<SyncReply> sync(const SyncRequest& request);
  // Gives up the lease. A transient world ends.
  void resign();

  [[nodiscard]] const Enrolment& world() const { return world_; }
  [[nodiscard]] Redirect own_address() const;
  Database& database() { return *database_; }

 private:
  Result<> add_world(const Membership& saved);
  Result<> check_save(const Counts& counts, JourneyCursor posted, JourneyCursor arrived);
  Result<SyncReply> exchange(const SyncRequest& request, std::int64_t now);
  Result<> hand_over(const Handover& handover, Counts& counts, std::int64_t now);
  void sweep(std::int64_t saved_arrivals);
  [[nodiscard]] std::int64_t lease_ms() const {
    return std::int64_t{1000} * options_.lease_seconds;
  }

  std::unique_ptr<Database> database_;
  ClusterOptions options_;
  std::string server_key_;
  Enrolment world_;
  std::int64_t epoch_ = 0;
  std::int64_t checked_connection_ = 0;
  std::int64_t in_touch_since_ = 0;
  std::int64_t synced_at_ = 0;
  std::int64_t next_sweep_ = 0;
  bool is_sweep_due_ = false;
};

}  // namespace patina

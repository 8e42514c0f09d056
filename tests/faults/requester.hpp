// The requests of a simulated player. Some are the bot's own, some are aimed at what the client
// sees, and some are any verb of the catalog with any arguments.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "client/core/client.hpp"
#include "common/random.hpp"

namespace patina {

struct Outcomes {
  std::uint64_t granted = 0;
  std::uint64_t refused = 0;
};

// By verb, as the clients were told.
using RequestTally = std::map<std::string, Outcomes>;

inline constexpr const char* unknown_verb = "unheard_of";

// For one connection.
class Requester {
 public:
  explicit Requester(std::uint64_t seed) : random_(seed) {}

  void ask_at_random(Client& client);
  void ask(Client& client, const Request& request);
  void take_replies(Client& client, RequestTally& tally);

 private:
  Random random_;
  std::map<std::uint32_t, std::string> waiting_;  // Verbs, by the numbers of their requests.
};

}  // namespace patina

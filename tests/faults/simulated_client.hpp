// A player in the fault simulator: a bot on a real client, whose line worsens, stalls and breaks.
#pragma once

#include <cstdint>
#include <memory>

#include "client/bot/bot.hpp"
#include "client/core/connection.hpp"
#include "tests/faults/requester.hpp"
#include "tests/support/lossy_network.hpp"

namespace patina {

class SimulatedClient {
 public:
  // `network` outlives this, and is another for each life of the server.
  SimulatedClient(std::uint64_t seed, const std::shared_ptr<LossyNetwork>& network);

  // While `calm`, its line is perfect, it stands still, and nothing befalls it. Gives whether it
  // was cut off in this tick.
  bool act(Time now, bool calm, RequestTally& tally);
  // Null unless it is in the game.
  [[nodiscard]] const Client* playing() const;

 private:
  void connect();
  void change_line(bool calm);
  Input decide(const Client& client);

  Random random_;
  KeyPair key_;
  const std::shared_ptr<LossyNetwork>& network_;
  std::unique_ptr<Connection> connection_;
  LossyNetwork::Connection* line_ = nullptr;  // The connection's.
  Link link_;
  bool calm_ = false;
  std::optional<Bot> bot_;
  std::pair<std::uint64_t, std::uint32_t> bot_made_for_;  // An attempt, and a catalog.
  std::optional<Requester> requester_;
  std::uint64_t requester_made_for_ = 0;  // An attempt.
  Time idle_until_{};
};

}  // namespace patina

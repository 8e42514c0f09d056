// A seeded network in one process, with a clock that the test moves.
#pragma once

#include <memory>
#include <vector>

#include "common/random.hpp"
#include "common/tick.hpp"
#include "common/transport.hpp"

namespace patina {

// One direction of a connection. Control messages are only ever delayed, and keep their order.
struct Link {
  double loss = 0;
  double duplication = 0;
  Time delay{};
  Time jitter{};  // Up to this much more delay, which reorders.
};

class LossyNetwork {
 public:
  static constexpr std::size_t payload_bytes = 1172;

  struct Connection {
    Link up{};
    Link down{};
    std::size_t largest_delta = 0;  // With its seal.
  };

  explicit LossyNetwork(std::uint64_t seed);
  ~LossyNetwork();

  void set_time(Time now) { now_ = now; }
  Transport& server();
  // The transport lives as long as the network.
  std::pair<Transport&, Connection&> connect(const Link& link);
  // The same, for a Connection's Dial. Letting go of it closes it, as it does a real one.
  std::shared_ptr<Transport> dial(const Link& link);

 private:
  class End;

  Random random_;
  Time now_{};
  std::vector<std::unique_ptr<End>> ends_;  // The server's first; a peer's id is its place here.
};

}  // namespace patina

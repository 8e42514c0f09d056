// Tells the clients that have asked what their interact key would do, whenever that changes. It
// costs nothing while none has.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <map>

#include "common/transport.hpp"
#include "proto/wire/control.hpp"

namespace patina {

class World;

class Prompts {
 public:
  // A client's prompt is worked out at most this often.
  static constexpr Time period = std::chrono::milliseconds{60};
  // Of entities looked at in one tick, for all clients. The rest have the first turns in the next.
  static constexpr std::size_t max_searched_per_tick = 10'000;
  // A client with more than this unconfirmed is told the latest prompt once it has caught up.
  static constexpr std::size_t max_queued_bytes = 4096;

  void subscribe(PeerId peer) { subscribers_.try_emplace(peer); }
  void forget(PeerId peer) { subscribers_.erase(peer); }

  // Once a tick. `avatar_of` gives a subscriber's character.
  void send(const World& world, Transport& transport, Time now,
            const std::function<EntityId(PeerId)>& avatar_of);

 private:
  struct Subscriber {
    Prompt sent{};
    Time due{};
  };

  std::map<PeerId, Subscriber> subscribers_;
  PeerId last_served_{};
  std::size_t searched_ = 0;  // What is over one tick's limit counts against the next.
};

}  // namespace patina

// Keeps each client's windows up to date. It costs nothing while none is open.
#pragma once

#include <map>
#include <memory>
#include <span>

#include <tsl/robin_map.h>

#include "common/tick.hpp"
#include "common/transport.hpp"
#include "proto/wire/windows.hpp"

namespace patina {

class World;
struct Session;

class WindowReplicator {
 public:
  // A client's windows are built at most this often.
  static constexpr Time period = std::chrono::milliseconds{90};
  // In one tick, for all clients. The rest have the first turns in the next.
  static constexpr std::size_t max_widgets_per_tick = 2048;
  // A client with more than this unconfirmed is sent the latest once it has caught up.
  static constexpr std::size_t max_queued_bytes = 16'384;

  void forget(PeerId peer) { viewers_.erase(peer); }

  // Once a tick.
  void send(const World& world, std::span<const std::unique_ptr<Session>> sessions,
            Transport& transport, Time now);

 private:
  struct Sent {
    std::shared_ptr<const Widget> root{};
    EncodedWindow widgets{};
  };

  struct Viewer {
    std::map<std::string, Sent> sent{};
    Time due{};
  };

  // Gives the number of widgets that it has built.
  std::size_t update(const World& world, const Session& session, Transport& transport, Time now);

  tsl::robin_map<PeerId, Viewer> viewers_;
  std::size_t next_ = 0;  // Among the sessions.
};

}  // namespace patina

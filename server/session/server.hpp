// Connects a simulation to a transport: admits players, turns their messages into each tick's
// input, and sends each what it sees. The caller owns the clock.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "common/tick.hpp"
#include "common/transport.hpp"
#include "server/sim/simulation.hpp"

namespace patina {

struct ServerOptions {
  static constexpr std::size_t min_client_bytes_per_second = 2000;

  std::size_t max_players = 1000;
  std::size_t client_bytes_per_second = 32000;
};

// What a client's mirror must hold once the world stands still, worked out from the world alone.
struct ViewSummary {
  std::size_t entities = 0;
  std::uint64_t digest = 0;  // As Mirror::digest.
};

class Server {
 public:
  // Both outlive this. Adds `players` and `kick` to the simulation's console.
  Server(Simulation& simulation, Transport& transport, const ServerOptions& options);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  // One tick: the four phases below, in order.
  void tick(Time now);

  // Reads what has arrived. It may also be called between ticks, to keep the socket from filling.
  void receive(Time now);
  void simulate();
  void replicate();
  void flush();

  // Tells every client why, and closes its connection.
  void shut_down(const std::string& reason);

  [[nodiscard]] std::size_t players() const;
  // Players who were sent away or timed out, as opposed to leaving.
  [[nodiscard]] std::size_t dropped() const;
  [[nodiscard]] ViewSummary view_of(EntityId avatar) const;

 private:
  class Sessions;

  std::unique_ptr<Sessions> sessions_;
};

}  // namespace patina

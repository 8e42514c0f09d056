// Connects a simulation to a transport: admits players, turns their messages into each tick's
// input, and sends each what it sees. The caller owns the clock.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

#include "common/tick.hpp"
#include "common/transport.hpp"
#include "server/session/admission.hpp"
#include "server/session/join_stats.hpp"
#include "server/session/loss_stats.hpp"
#include "server/session/routing.hpp"
#include "server/sim/simulation.hpp"

namespace patina {

class Sessions;

struct ServerOptions {
  static constexpr std::size_t min_client_bytes_per_second = 2000;

  std::size_t max_players = 1000;
  std::size_t client_bytes_per_second = 32000;
  std::size_t asset_bytes_per_second = 3'000'000;  // To all clients together.
  bool no_chat = false;                            // The console still speaks.
};

// Who the server is, and whom it lets in.
struct AuthConfig {
  KeyPair key = KeyPair::random();
  KeySource ephemerals = KeyPair::random;
  Admission admission{};
};

class Server {
 public:
  // The first two outlive this. It encrypts all that goes over `wire`, and adds `players`, `kick`,
  // `ban`, `unban` and `say` to the simulation's console.
  Server(Simulation& simulation, Transport& wire, const ServerOptions& options,
         AuthConfig auth = {});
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

  // In place of `simulate`, for a replay: `step` runs a tick, and each client watches a player, at
  // first the one whose name it has.
  void show(const std::function<void()>& step);
  [[nodiscard]] bool has_someone_to_watch() const;

  // For a cluster. Without `find_route`, every player is this server's own.
  void route_with(RouteFinder find_route);
  [[nodiscard]] const PublicKey& key() const { return key_; }
  KeyList& bans();
  // After a change to those.
  void drop_the_unwelcome();

  // Tells every client why, and closes its connection.
  void shut_down(const std::string& reason, bool may_return = true);

  [[nodiscard]] std::size_t players() const;
  // Players who were sent away or timed out, as opposed to leaving.
  [[nodiscard]] std::size_t dropped() const;
  [[nodiscard]] LossStats losses() const;
  [[nodiscard]] JoinStats join_stats() const;

 private:
  Simulation& simulation_;
  PublicKey key_;
  std::unique_ptr<Sessions> sessions_;
};

}  // namespace patina

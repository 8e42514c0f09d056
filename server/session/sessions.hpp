// Every connection, from its hello to its farewell.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <tsl/robin_map.h>

#include "common/secure/secure_server.hpp"
#include "proto/wire/control.hpp"
#include "server/game/scores/scoreboard.hpp"
#include "server/session/asset_server.hpp"
#include "server/session/character_quota.hpp"
#include "server/session/chat.hpp"
#include "server/session/connection_log.hpp"
#include "server/session/fan_out.hpp"
#include "server/session/player_connection.hpp"
#include "server/session/prompts.hpp"
#include "server/session/request_limiter.hpp"
#include "server/session/server.hpp"
#include "server/session/window_replicator.hpp"

namespace patina {

struct Session {
  PeerId peer{};
  Time heard_at{};
  TokenBucket messages;
  PublicKey key{};
  Sequence counted = 0;  // For LossStats.
  std::string name{};    // Empty until its hello is accepted.
  std::optional<PlayerConnection> player{};
  Time scores_due{};  // It is sent none before this.
  bool ended = false;
  bool takes_compressed_catalog = false;
  Time connected_at{};
  std::string host{};
  RequestLimiter requests{};
  // Copied, as its hello may be read after the secure layer has forgotten the peer.
  PasswordVerdict password{};
  std::optional<Time> left_at{};         // When its character went on a journey.
  std::unique_ptr<Farewell> redirect{};  // While it waits for its turn to be sent on.
};

class Sessions {
 public:
  static constexpr Time silence_limit = std::chrono::seconds{10};
  // Of messages from one client. It needs one a tick, and four when it is far behind.
  static constexpr int max_messages_per_tick = 20;
  static constexpr int least_message_limit_per_second = 300;
  // So that a crowd does not reach another server in one tick.
  static constexpr int max_redirects_per_tick = 6;
  // After a reload each client is sent its whole view again. So many begin that in a second.
  static constexpr int renewals_per_second = 2000;

  Sessions(Simulation& simulation, Transport& wire, const ServerOptions& options, AuthConfig auth);

  void receive(Time now);
  void simulate();
  void show(const std::function<void()>& step);
  void replicate();

  // Tells the client why. Its character leaves the world in the next tick.
  void drop(Session& session, const Farewell& farewell);
  // The same at the operator's wish, which is logged however full the log is.
  void expel(Session& session, const Farewell& farewell);
  // Drops the players whom the lists no longer admit.
  void drop_the_unwelcome();
  void shut_down(const Farewell& farewell);
  Result<std::size_t> announce(std::string_view text) { return chat_.announce(text, now_); }

  // In the order in which they connected, with any that have ended since the last tick.
  [[nodiscard]] const std::vector<std::unique_ptr<Session>>& all() const { return sessions_; }
  [[nodiscard]] std::size_t players() const { return by_key_.size(); }
  [[nodiscard]] std::size_t dropped() const { return dropped_; }
  [[nodiscard]] LossStats losses() const { return losses_; }
  [[nodiscard]] JoinStats join_stats() const;
  [[nodiscard]] Transport& transport() const { return broadcast_.transport; }
  [[nodiscard]] const World& world() const { return simulation_.world(); }
  Admission& admission() { return admission_; }
  void route_with(RouteFinder find_route) { find_route_ = std::move(find_route); }

 private:
  void read_held();
  void handle(const TransportEvent& event);
  Result<> read(Session& session, const TransportEvent& event);
  Result<> serve(Session& session, const Hello& hello);
  Result<> serve(const Session& session, const Fetch& request);
  Result<> serve(Session& session, const ChatMessage& chat_message);
  Result<> serve(Session& session, const ScoresWanted& request);
  Result<> serve(const Session& session, const Ping& ping);
  Result<> serve(const Session& session, const PromptsWanted& request);
  Result<> serve(Session& session, const NumberedRequest& numbered);
  void queue_request(Session& session, const NumberedRequest& numbered);
  void send_replies();
  void follow_operators(const Session& session);
  bool make_place_for(const Session& newcomer);
  void queue_joins(std::vector<Session*>& joining);
  void route(std::vector<Session*>& joining);
  bool is_ours(Session& session);
  void follow_lost_character(Session& session, const std::string& reason);
  void forget_player(Session& session);
  void begin_tick();
  void follow_reload();
  Result<> send_to(Session& session, Scratch& scratch, SendBuffer& out) const;
  [[nodiscard]] bool is_silent(const Session& session) const;
  [[nodiscard]] bool has_lost_character(const Session& session) const;
  void attach_spectator(Session& session, std::span<const EntityId> players);
  void dismiss(Session& session, const Farewell& farewell);
  void end(Session& session);

  Simulation& simulation_;
  ServerOptions options_;
  SecureServer secure_;
  Admission admission_;
  RouteFinder find_route_;
  Broadcast broadcast_;
  FanOut fan_out_;
  std::uint64_t edition_;  // Of the simulation, that the broadcast follows.
  AssetServer asset_server_;
  std::vector<std::unique_ptr<Session>> sessions_;
  tsl::robin_map<PeerId, Session*> by_peer_;
  std::map<PublicKey, Session*> by_key_;  // Those whose hello was accepted.
  PlayersByHost by_host_;                 // The same.
  CharacterQuota quota_{simulation_};
  ConnectionLog log_;
  Time now_{};
  bool is_replay_ = false;
  std::vector<TransportEvent> held_;  // Their bytes are in `held_bytes_`, end to end.
  std::string held_bytes_;
  Inputs inputs_;
  TickInput next_tick_;
  std::size_t dropped_ = 0;
  std::uint64_t refused_ = 0;
  LossStats losses_;
  Scoreboard scoreboard_;
  Prompts prompts_;
  WindowReplicator windows_;
  Chat chat_{*this, !options_.no_chat};
};

}  // namespace patina

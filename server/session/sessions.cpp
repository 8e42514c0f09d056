#include "server/session/sessions.hpp"

#include <spdlog/spdlog.h>

#include "common/memory/prefetch.hpp"
#include "common/text.hpp"
#include "server/game/chat/chat_commands.hpp"
#include "server/game/control/replies.hpp"
#include "server/game/names/name_policy.hpp"
#include "server/game/names/names.hpp"
#include "server/game/players/players.hpp"
#include "server/session/joins.hpp"

namespace patina {
namespace {

// A stalled server finds this many seconds of a client's messages waiting, and must not blame it.
constexpr double message_burst_seconds = 3;
constexpr std::size_t max_held_messages = 16;

}  // namespace

Sessions::Sessions(Simulation& simulation, Transport& wire, const ServerOptions& options,
                   AuthConfig auth)
    : simulation_(simulation),
      options_(options),
      secure_(wire, {protocol_version, auth.key, std::move(auth.ephemerals), simulation.rate(),
                     auth.admission.password_key(auth.key.public_key)}),
      admission_(std::move(auth.admission)),
      broadcast_{secure_, std::make_unique<Publisher>(simulation.world()),
                 options.client_bytes_per_second},
      fan_out_(simulation.options().threads),
      edition_(simulation.edition()),
      asset_server_(secure_) {
  broadcast_.payloads.take_catalog(simulation.world());
}

void Sessions::receive(Time now) {
  now_ = now;
  secure_.set_time(now);
  secure_.poll([this](const TransportEvent& event) {
    const auto found = by_peer_.find(event.peer);
    if (event.kind != TransportEvent::Kind::message || found == by_peer_.end()) {
      read_held();
      return handle(event);
    }
    // Held back for a few more, while its session's memory is on its way.
    prefetch(found->second, sizeof(Session));
    held_.push_back(event);
    held_bytes_ += event.bytes;
    if (held_.size() == max_held_messages) read_held();
  });
  read_held();
  chat_.keep_up(now);
  log_.keep_up(now);
  if (!admission_.follow_edits(now)) return;
  drop_the_unwelcome();
  for (const auto& session : sessions_) follow_operators(*session);
}

// Through the console, so that it is recorded.
void Sessions::follow_operators(const Session& session) {
  if (is_replay_ || !session.player || !admission_.has_operators()) return;
  const EntityId avatar = session.player->avatar();
  const bool is_listed = admission_.is_operator(session.key);
  if (is_listed != world().has<Operator>(avatar))
    simulation_.command(fmt::format("set {} is_operator {}", raw(avatar), is_listed));
}

void Sessions::read_held() {
  std::string_view bytes = held_bytes_;
  for (TransportEvent& event : held_) {
    event.bytes = bytes.substr(0, event.bytes.size());
    bytes.remove_prefix(event.bytes.size());
    handle(event);
  }
  held_.clear();
  held_bytes_.clear();
}

void Sessions::handle(const TransportEvent& event) {
  if (event.kind == TransportEvent::Kind::connected) {
    const double per_second = std::max(max_messages_per_tick * simulation_.rate().per_second,
                                       least_message_limit_per_second);
    sessions_.push_back(std::make_unique<Session>(
        event.peer, now_, TokenBucket(per_second, per_second * message_burst_seconds),
        secure_.key_of(event.peer)));
    sessions_.back()->connected_at = now_;
    sessions_.back()->password = secure_.password_of(event.peer);
    sessions_.back()->host = host_of(transport().address(event.peer));
    by_peer_[event.peer] = sessions_.back().get();
    return;
  }
  if (event.kind == TransportEvent::Kind::refused) {
    ++refused_;
    const std::string address = transport().address(event.peer);
    if (log_.allows(host_of(address), now_))
      spdlog::warn("refused {}: {}", address, printable(event.bytes));
    return;
  }
  const auto found = by_peer_.find(event.peer);
  if (found == by_peer_.end()) return;
  Session& session = *found->second;
  if (event.kind == TransportEvent::Kind::disconnected) {
    if (!session.name.empty() && log_.allows(session.host, now_))
      spdlog::info("{} left", logged_name(session.name));
    end(session);
  } else if (const Result<> understood = read(session, event); !understood) {
    drop(session, {understood.error()});
  }
}

void Sessions::send_replies() {
  std::vector<Replies::Entry> replies = simulation_.world().resource<Replies>().list;
  if (replies.empty()) return;
  std::ranges::stable_sort(replies, {}, &Replies::Entry::player);
  for (const auto& session : sessions_) {
    if (!session->player) continue;
    for (const auto& [player, reply] : std::ranges::equal_range(replies, session->player->avatar(),
                                                                {}, &Replies::Entry::player)) {
      transport().send(session->peer, Channel::control, encode(reply));
    }
  }
}

void Sessions::follow_reload() {
  if (std::exchange(edition_, simulation_.edition()) == simulation_.edition()) return;
  const auto earlier =
      std::exchange(broadcast_.publisher, std::make_unique<Publisher>(simulation_.world()));
  broadcast_.payloads.take_catalog(simulation_.world());
  quota_.scan();
  const RosterGrid roster(earlier->cache());
  Ticks renewals = 0;
  for (const auto& session : sessions_) {
    if (!session->player) continue;
    session->player->follow_reload(
        roster, renewals++ * simulation_.rate().per_second / renewals_per_second);
  }
}

void Sessions::begin_tick() {
  follow_reload();
  std::erase_if(sessions_, [](const auto& session) { return session->ended; });
}

void Sessions::show(const std::function<void()>& step) {
  is_replay_ = true;
  begin_tick();
  next_tick_.leaves.clear();
  step();
  const std::vector<EntityId> players = simulation_.world().all_with<Player>();
  for (const auto& session : sessions_) {
    if (session->name.empty()) continue;
    if (!players.empty()) {
      attach_spectator(*session, players);
    } else if (session->player) {
      dismiss(*session, {"everyone has left, so the replay skips ahead", true});
    }
  }
}

void Sessions::attach_spectator(Session& session, std::span<const EntityId> players) {
  if (!session.player) {
    const EntityId named = find_named(simulation_.world(), session.name);
    const EntityId first = std::ranges::binary_search(players, named) ? named : players.front();
    session.player.emplace(broadcast_, session.peer, first, session.takes_compressed_catalog)
        .watch(first);
    if (!log_.allows(session.host, now_)) return;
    return spdlog::info("{} is watching from {}", logged_name(session.name),
                        transport().address(session.peer));
  }
  const auto input = session.player->take_input();
  const EntityId watched = session.player->avatar();
  if (std::ranges::binary_search(players, watched) && !(input && input->pressed.has(Button::use)))
    return;
  const auto next = std::ranges::upper_bound(players, watched);
  session.player->watch(next != players.end() ? *next : players.front());
}

void Sessions::simulate() {
  begin_tick();
  std::vector<Session*> joining;
  each_prefetched(
      sessions_,
      [](const auto& session) {
        if (session->player) session->player->prefetch_queue();
      },
      [](const auto& session) {
        if (session->player) session->player->prefetch_input();
      },
      [&](const auto& session) {
        if (session->player) {
          const auto input = session->player->take_input();
          if (input) next_tick_.inputs.push_back({session->player->avatar(), *input});
        } else if (!session->name.empty()) {
          joining.push_back(session.get());
        }
      });
  if (!joining.empty()) queue_joins(joining);
  const std::vector<Result<EntityId>> avatars = simulation_.step(next_tick_);
  quota_.follow_tick();
  next_tick_.leaves.clear();
  next_tick_.joins.clear();
  next_tick_.inputs.clear();
  next_tick_.requests.clear();
  // Before any newcomer is attached: it may take over a character whose requests these answer.
  send_replies();

  for (std::size_t index = 0; index < joining.size(); ++index) {
    Session& session = *joining[index];
    if (!avatars[index]) {
      drop(session, {avatars[index].error()});
      continue;
    }
    const EntityId avatar = *avatars[index];
    session.player.emplace(broadcast_, session.peer, avatar, session.takes_compressed_catalog);
    if (const auto* name = simulation_.world().find<Name>(avatar)) session.name = name->text;
    quota_.note_arrival(avatar, session.host);
    follow_operators(session);
    if (!log_.allows(session.host, now_)) continue;
    spdlog::info("{} joined from {}, with the id {} and the key {}", logged_name(session.name),
                 transport().address(session.peer), raw(avatar), session.key.hex());
  }
  chat_.deliver(world(), now_);
}

// Leaves in `joining` those who were not refused.
void Sessions::queue_joins(std::vector<Session*>& joining) {
  if (find_route_) route(joining);
  auto joins = prepare_joins(joining, simulation_.world(), quota_, now_);
  for (std::size_t index = 0; index < joins.size(); ++index) {
    if (auto* join = std::get_if<Join>(&joins[index])) {
      next_tick_.joins.push_back(std::move(*join));
    } else {
      drop(*joining[index], std::get<Farewell>(joins[index]));
    }
  }
  std::erase_if(joining, [](const Session* session) { return session->ended; });
}

JoinStats Sessions::join_stats() const {
  return {quota_.characters(), PlayerRules::max_characters, quota_.guests(),
          quota_.has_room(),   quota_.reclaimed(),          refused_,
          log_.left_out()};
}

bool Sessions::is_silent(const Session& session) const {
  return now_ - session.heard_at > silence_limit;
}

bool Sessions::has_lost_character(const Session& session) const {
  return session.player && !world().alive(session.player->avatar());
}

Result<> Sessions::send_to(Session& session, Scratch& scratch, SendBuffer& out) const {
  // A client says nothing until it has the catalog. Meanwhile the transport's timeouts apply.
  if (session.player && session.player->downloading()) session.heard_at = now_;
  if (is_silent(session))
    return fail("timed out: nothing arrived for {} s", to_seconds(silence_limit));
  if (has_lost_character(session)) return fail("your character was removed from the world");
  return session.player ? session.player->send(scratch, out) : Result<>();
}

void Sessions::replicate() {
  broadcast_.payloads.update(simulation_.world());
  const auto serve_one = [this](Session& session, Scratch& scratch, SendBuffer& out) {
    return send_to(session, scratch, out);
  };
  for (const auto& [session, reason] : fan_out_.run(sessions_, broadcast_, serve_one)) {
    if (!is_silent(*session) && has_lost_character(*session)) {
      follow_lost_character(*session, reason);
    } else {
      drop(*session, {reason, true});
    }
  }
  prompts_.send(simulation_.world(), transport(), now_,
                [this](PeerId peer) { return by_peer_.at(peer)->player->avatar(); });
  windows_.send(simulation_.world(), sessions_, transport(), now_);
  asset_server_.send(options_.asset_bytes_per_second /
                     static_cast<std::size_t>(simulation_.rate().per_second));
}

void Sessions::drop(Session& session, const Farewell& farewell) {
  if (log_.allows(session.host, now_)) return expel(session, farewell);
  session.player ? ++dropped_ : ++refused_;
  dismiss(session, farewell);
}

void Sessions::expel(Session& session, const Farewell& farewell) {
  const std::string address = transport().address(session.peer);
  if (session.player) {
    spdlog::warn("dropped {} ({}): {}", logged_name(session.name), address,
                 printable(farewell.reason));
    ++dropped_;
  } else {
    spdlog::warn("refused {}: {}", address, printable(farewell.reason));
    ++refused_;
  }
  dismiss(session, farewell);
}

void Sessions::drop_the_unwelcome() {
  for (const auto& session : sessions_) {
    if (session->ended) continue;
    if (const auto refusal = admission_.judge(session->key)) expel(*session, *refusal);
  }
}

void Sessions::shut_down(const Farewell& farewell) {
  for (const auto& session : sessions_) {
    if (!session->ended) dismiss(*session, farewell);
  }
  transport().flush();
  log_.summarise();
}

void Sessions::dismiss(Session& session, const Farewell& farewell) {
  transport().send(session.peer, Channel::control, encode(farewell));
  transport().close(session.peer);
  end(session);
}

void Sessions::end(Session& session) {
  if (session.player) next_tick_.leaves.push_back(session.player->avatar());
  if (!session.name.empty()) {
    by_key_.erase(session.key);
    by_host_.remove(session.host);
  }
  forget_player(session);
  session.ended = true;
  by_peer_.erase(session.peer);
}

void Sessions::forget_player(Session& session) {
  session.player.reset();
  prompts_.forget(session.peer);
  windows_.forget(session.peer);
  asset_server_.forget(session.peer);
  chat_.forget(session);
}

}  // namespace patina

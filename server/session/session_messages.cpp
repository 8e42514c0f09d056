// What Sessions does with each message from a client.

#include <spdlog/spdlog.h>

#include "common/text.hpp"
#include "server/game/assets/assets.hpp"
#include "server/game/names/name_policy.hpp"
#include "server/session/sessions.hpp"

namespace patina {

Result<> Sessions::read(Session& session, const TransportEvent& event) {
  const auto bad = [](const std::string& what) { return "bad message: " + what; };
  if (event.kind == TransportEvent::Kind::oversized) {
    return fail("bad message: it is too large for one datagram");
  }
  session.messages.refill(to_seconds(now_ - std::exchange(session.heard_at, now_)));
  session.messages.spend(1);
  if (session.messages.left() < 0) return fail("too many messages in too short a time");
  if (session.left_at) return {};

  if (event.channel == Channel::control) {
    const auto message = decode_client_control(event.bytes).map_error(bad);
    PATINA_TRY(message);
    return std::visit([&](const auto& body) { return serve(session, body); }, *message);
  }
  PATINA_TRY(decode(event.bytes, inputs_).map_error(bad));
  if (!session.player) return fail("bad message: inputs came before the welcome");
  PATINA_TRY(session.player->accept(inputs_).map_error(bad));
  losses_.note(inputs_.receipt, session.counted);
  return {};
}

Result<> Sessions::serve(Session& session, const Hello& hello) {
  if (!session.name.empty()) return fail("bad message: a second hello");
  if (const auto valid = check_name(hello.name); !valid) return fail("bad name: {}", valid.error());
  const std::string address = transport().address(session.peer);
  if (const auto refusal = admission_.judge(session.key, session.password, address, now_)) {
    drop(session, *refusal);
    return {};
  }
  if (const auto earlier = by_key_.find(session.key); earlier != by_key_.end()) {
    if (log_.allows(session.host, now_))
      spdlog::info("{} connected again, from {}", logged_name(earlier->second->name), address);
    dismiss(*earlier->second, {"replaced: this player has joined from another client"});
  }
  if (players() >= options_.max_players && !make_place_for(session)) {
    const std::string_view noun = players() == 1 ? "player" : "players";
    drop(session, {fmt::format("the server is full ({} {})", players(), noun), true});
    return {};
  }
  session.name = hello.name;
  session.takes_compressed_catalog = hello.takes_compressed_catalog;
  by_key_[session.key] = &session;
  by_host_.add(session.host);
  return {};
}

bool Sessions::make_place_for(const Session& newcomer) {
  const auto host = by_host_.over_its_share(newcomer.host, options_.max_players);
  if (!host) return false;
  const auto newest = std::find_if(sessions_.rbegin(), sessions_.rend(), [&](const auto& session) {
    return !session->ended && !session->name.empty() && session->host == *host;
  });
  drop(**newest, {"the server is full, and this address has more than its share of it", true});
  return true;
}

Result<> Sessions::serve(const Session& session, const Fetch& request) {
  if (!session.player) return fail("bad message: an asset was asked for before the welcome");
  const auto& files = simulation_.world().resource<AssetFiles>().by_hash;
  const auto file = files.find(request.hash);
  return asset_server_.ask(session.peer, file != files.end() ? file->second : nullptr);
}

Result<> Sessions::serve(Session& session, const ChatMessage& chat_message) {
  if (!session.player) return fail("bad message: chat came before the welcome");
  const std::string& line = chat_message.text;
  const EntityId speaker = session.player->avatar();
  if (is_replay_) {
    if (chat_.admit(session, now_)) chat_.pass_on(session, {.text = line}, now_);
  } else if (needs_a_request(world(), line)) {
    queue_request(session, {0, {"say", {line}}});
  } else if (chat_.admit(session, now_)) {
    auto speech = address_speech(world(), speaker, line);
    speech ? chat_.pass_on(session, std::move(*speech), now_)
           : chat_.refuse(session, "Not sent: " + speech.error() + ".", now_);
  }
  return {};
}

Result<> Sessions::serve(Session& session, const ScoresWanted& /*request*/) {
  if (!session.player) return fail("bad message: scores were asked for before the welcome");
  if (now_ < session.scores_due) return {};
  session.scores_due = now_ + Scoreboard::period;
  transport().send(
      session.peer, Channel::control,
      encode(scoreboard_.scores_for(simulation_.world(), session.player->avatar(), now_)));
  return {};
}

Result<> Sessions::serve(const Session& session, const Ping& ping) {
  if (!session.player) return fail("bad message: a ping came before the welcome");
  transport().send(session.peer, Channel::control, encode(Pong{ping.number}));
  return {};
}

Result<> Sessions::serve(const Session& session, const PromptsWanted& /*request*/) {
  if (!session.player) return fail("bad message: prompts were asked for before the welcome");
  prompts_.subscribe(session.peer);
  return {};
}

Result<> Sessions::serve(Session& session, const NumberedRequest& numbered) {
  if (!session.player) return fail("bad message: a request came before the welcome");
  if (session.requests.is_new(numbered.number)) queue_request(session, numbered);
  return {};
}

void Sessions::queue_request(Session& session, const NumberedRequest& numbered) {
  const auto& [number, request] = numbered;
  const auto refuse = [&](const char* why) {
    transport().send(session.peer, Channel::control,
                     encode(Reply{numbered.number, fail("{}", why)}));
  };
  if (is_replay_) return refuse("a replay cannot be changed");
  if (!session.requests.allows(now_)) return refuse("too many requests at once");
  // Speech has the limits of chat, however it comes.
  const std::string* line = request.verb == "say" && !request.arguments.empty()
                                ? std::get_if<std::string>(request.arguments.data())
                                : nullptr;
  if (line != nullptr && !is_chat_command(*line) && !chat_.admit(session, now_)) {
    if (number != 0) refuse("that was not sent");
    return;
  }
  next_tick_.requests.push_back({session.player->avatar(), request, number});
}

}  // namespace patina

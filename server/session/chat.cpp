#include "server/session/chat.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include <spdlog/spdlog.h>

#include "common/text.hpp"
#include "server/game/health/health.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/names/name_policy.hpp"
#include "server/game/names/names.hpp"
#include "server/session/sessions.hpp"

namespace patina {
namespace {

constexpr double half_life_seconds = 10;
// A line counts this much even if it is never sent, so that those who keep trying rank behind.
constexpr double attempt_lines = 0.25;
// A connection starts as if it had just said so many, so that a fresh key buys no turn.
constexpr double newcomer_lines = 3;

double faded(double lines, Time age) {
  return lines * std::exp2(-to_seconds(age) / half_life_seconds);
}

std::string name_in_chat(const std::string& name) {
  return std::string(truncated(shown_name(name), max_name_bytes));
}

// Empty for the server.
std::string name_in_chat(const World& world, EntityId id) {
  if (!world.alive(id)) return id == EntityId::none ? "" : "?";
  const auto* name = world.find<Name>(id);
  return name_in_chat(name != nullptr ? name->text : label_of(world, id));
}

}  // namespace

double Chat::Usage::at(Time now) const { return faded(lines_, now - counted_at_); }

void Chat::Usage::add(double lines, Time now) {
  lines_ = at(now) + lines;
  counted_at_ = now;
}

bool Chat::admit(const Session& speaker, Time now) {
  SenderState& voice = voices_.use(speaker.key);
  if (open_ && voice.lines.take(now)) return true;
  refuse(speaker, open_ ? "Not sent: you are talking too fast." : "Chat is off on this server.",
         now);
  return false;
}

void Chat::pass_on(const Session& speaker, Speech speech, Time now) {
  if (speech.kind == ChatLine::Kind::whisper) return whisper(speaker, speech);
  voices_.use(speaker.key).usage.add(attempt_lines, now);
  Line line{&speaker, std::move(speech), now};
  // The last token is left for `keep_up`, or whoever is read first in a tick would always have it.
  if (waiting_.empty() && players_.has_tokens(2, now) && players_.take(now)) return send(line, now);
  waiting_.push_back(std::move(line));
}

void Chat::keep_up(Time now) {
  while (!waiting_.empty() && players_.take(now)) {
    const auto next =
        std::ranges::min_element(waiting_, {}, [&](const Line& line) { return rank(line, now); });
    send(*next, now);
    waiting_.erase(next);
  }
  for (; !waiting_.empty() && now - waiting_.front().heard_at > max_wait; waiting_.pop_front())
    refuse(*waiting_.front().speaker, "Not sent: too many are talking at once.", now);
}

void Chat::forget(const Session& speaker) {
  std::erase_if(waiting_, [&](const Line& line) { return line.speaker == &speaker; });
}

std::pair<double, double> Chat::rank(const Line& line, Time now) {
  const Session& speaker = *line.speaker;
  return {hosts_.use(speaker.host).at(now), voices_.use(speaker.key).usage.at(now) +
                                                faded(newcomer_lines, now - speaker.connected_at)};
}

void Chat::send(const Line& line, Time now) {
  const Session& speaker = *line.speaker;
  voices_.use(speaker.key).usage.add(1 - attempt_lines, now);
  hosts_.use(speaker.host).add(1, now);
  const bool is_for_all = line.speech.kind == ChatLine::Kind::to_all;
  spdlog::info("chat{}: <{}> {}", is_for_all ? "" : " (team)", shown_name(speaker.name),
               line.speech.text);
  tell({name_in_chat(speaker.name), line.speech.text, line.speech.kind}, [&](EntityId hearer) {
    return is_for_all || hearer == line.speech.speaker ||
           are_teammates(sessions_.world(), hearer, line.speech.speaker);
  });
}

// It is not logged.
void Chat::whisper(const Session& speaker, const Speech& speech) {
  tell({name_in_chat(speaker.name), speech.text, speech.kind},
       [&](EntityId hearer) { return hearer == speech.hearer; });
  const ChatLine echo{name_in_chat(sessions_.world(), speech.hearer), speech.text,
                      ChatLine::Kind::own_whisper};
  sessions_.transport().send(speaker.peer, Channel::control, encode(echo));
}

void Chat::deliver(const World& world, Time now) {
  const std::vector<Speech>& lines = world.resource<Outbox>().of_last_tick;
  if (lines.empty()) return;
  struct Hearer {
    const Session* session = nullptr;
    int told = 0;
  };
  std::map<EntityId, Hearer> hearers;
  for (const auto& session : sessions_.all()) {
    if (session->player) hearers[session->player->avatar()] = {session.get()};
  }
  const auto send_to = [&](Hearer& hearer, const std::string& message) {
    const PeerId peer = hearer.session->peer;
    if (++hearer.told <= max_told_per_tick &&
        sessions_.transport().queued_bytes(peer) < max_queued_bytes)
      sessions_.transport().send(peer, Channel::control, message);
  };
  int told_all = 0;
  for (const Speech& speech : lines) {
    if (const auto speaker = hearers.find(speech.speaker); speaker != hearers.end()) {
      if (open_ && waiting_.size() < max_tracked_keys)
        pass_on(*speaker->second.session, speech, now);
      continue;
    }
    const std::string message = encode(ChatLine{name_in_chat(world, speech.speaker), speech.text,
                                                speech.kind, speech.is_verbatim});
    if (const auto hearer = hearers.find(speech.hearer); hearer != hearers.end())
      send_to(hearer->second, message);
    if (speech.hearer != EntityId::none || ++told_all > max_told_per_tick) continue;
    for (auto& [id, hearer] : hearers) {
      if (speech.kind == ChatLine::Kind::to_all || are_teammates(world, id, speech.speaker))
        send_to(hearer, message);
    }
  }
}

void Chat::refuse(const Session& speaker, std::string reason, Time now) {
  if (voices_.use(speaker.key).refusals.take(now))
    sessions_.transport().send(speaker.peer, Channel::control,
                               encode(ChatLine{.text = std::move(reason)}));
}

Result<std::size_t> Chat::announce(std::string_view text, Time now) {
  PATINA_TRY(check_chat_message(text));
  if (!console_.take(now)) {
    return fail("the console may say {} lines at once, and then {} a second", for_the_console.burst,
                for_the_console.per_second);
  }
  spdlog::info("announced: {}", text);
  return tell({.text = std::string(text)}, [](EntityId) { return true; });
}

std::size_t Chat::tell(const ChatLine& line, const std::function<bool(EntityId)>& hears) {
  const std::string message = encode(line);
  std::size_t hearers = 0;
  for (const auto& session : sessions_.all()) {
    if (!session->player || !session->player->ready() || !hears(session->player->avatar()))
      continue;
    sessions_.transport().send(session->peer, Channel::control, message);
    ++hearers;
  }
  return hearers;
}

}  // namespace patina

#include "server/session/chat.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <spdlog/spdlog.h>

#include "common/text.hpp"
#include "server/game/names/name_policy.hpp"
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

}  // namespace

double Chat::Usage::at(Time now) const { return faded(lines_, now - counted_at_); }

void Chat::Usage::add(double lines, Time now) {
  lines_ = at(now) + lines;
  counted_at_ = now;
}

void Chat::hear(const Session& speaker, std::string_view text, Time now) {
  if (!open_) return refuse(speaker, "Chat is off on this server.", now);
  SenderState& voice = voices_.use(speaker.key);
  if (!voice.lines.take(now)) return refuse(speaker, "Not sent: you are talking too fast.", now);
  voice.usage.add(attempt_lines, now);
  Line line{&speaker, std::string(text), now};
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
  const std::string name = shown_name(speaker.name);
  spdlog::info("chat: <{}> {}", name, line.text);
  tell_everyone(truncated(name, max_name_bytes), line.text);
}

void Chat::refuse(const Session& speaker, const char* reason, Time now) {
  if (voices_.use(speaker.key).refusals.take(now))
    sessions_.transport().send(speaker.peer, Channel::control, encode(ChatLine{.text = reason}));
}

Result<std::size_t> Chat::announce(std::string_view text, Time now) {
  PATINA_TRY(check_chat_message(text));
  if (!console_.take(now)) {
    return fail("the console may say {} lines at once, and then {} a second", for_the_console.burst,
                for_the_console.per_second);
  }
  spdlog::info("announced: {}", text);
  return tell_everyone("", text);
}

std::size_t Chat::tell_everyone(std::string_view speaker, std::string_view text) {
  const std::string message = encode(ChatLine{std::string(speaker), std::string(text)});
  std::size_t hearers = 0;
  for (const auto& session : sessions_.all()) {
    if (!session->player || !session->player->ready()) continue;
    sessions_.transport().send(session->peer, Channel::control, message);
    ++hearers;
  }
  return hearers;
}

}  // namespace patina

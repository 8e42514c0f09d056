#include "server/game/chat/chat.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/game/chat/chat_commands.hpp"
#include "server/game/health/health.hpp"
#include "server/game/names/names.hpp"
#include "server/game/players/players.hpp"
#include "server/game/properties.hpp"
#include "server/game/requests/requests.hpp"
#include "server/game/vetoes.hpp"

namespace patina {
namespace {

using LineKind = ChatLine::Kind;

struct ParsedLine {
  std::optional<LineKind> kind{};  // None for a command.
  std::string_view rest{};
};

ParsedLine parse(std::string_view line) {
  if (line.starts_with("//")) return {LineKind::to_all, line.substr(1)};
  if (!line.starts_with('/')) return {LineKind::to_all, line};
  const std::size_t end = std::min(line.find(' '), line.size());
  const std::string word = lower_case(line.substr(1, end - 1));
  if (word == "t" || word == "team") return {LineKind::to_team, trimmed(line.substr(end))};
  if (word == "w" || word == "whisper") return {LineKind::whisper, trimmed(line.substr(end))};
  return {std::nullopt, line.substr(1)};
}

// A name may have spaces. If two fit, neither gets it, or one could take another's whispers by
// adding a common first word to that name.
Result<Speech> address_whisper(const World& world, EntityId speaker, std::string_view rest) {
  if (rest.find(' ') == std::string_view::npos) return fail("give a name and a text: /w NAME TEXT");
  std::vector<Speech> readings;
  const auto try_name = [&](std::string_view name, std::string_view text) {
    const EntityId hearer = find_named(world, name);
    if (world.has<Player>(hearer) && !trimmed(text).empty())
      readings.push_back({speaker, LineKind::whisper, hearer, std::string(trimmed(text))});
  };
  if (const std::size_t end = rest.find("\" ", 1);
      rest.starts_with('"') && end != std::string_view::npos) {
    try_name(rest.substr(1, end - 1), rest.substr(end + 1));
    if (!readings.empty()) return readings.front();
  }
  for (std::size_t end = rest.find(' '); end <= max_name_bytes; end = rest.find(' ', end + 1))
    try_name(rest.substr(0, end), rest.substr(end));
  if (readings.empty()) return fail("no player called {} is here", rest.substr(0, rest.find(' ')));
  if (readings.back().hearer != readings.front().hearer)
    return fail("that could be for two players: put the name in double quotes");
  return readings.front();
}

Result<> post(World& world, Speech speech) {
  auto& fresh = world.write_resource<Outbox>().fresh;
  if (fresh.size() == Outbox::max_lines_per_tick)
    return fail("{} lines may be sent in a tick", Outbox::max_lines_per_tick);
  fresh.push_back(std::move(speech));
  return {};
}

Result<RequestValue> say(World& world, EntityId who, std::span<const Argument> arguments) {
  const auto& line = std::get<std::string>(arguments[0]);
  PATINA_TRY(check_chat_message(line));
  if (is_chat_command(line)) return run_chat_command(world, who, parse(line).rest);
  const auto speech = address_speech(world, who, line);
  PATINA_TRY(speech);
  const Said said{who, speech->text};
  if (speech->kind == LineKind::to_all) PATINA_TRY(ask_vetoes(world, said));
  PATINA_TRY(post(world, *speech));
  if (speech->kind != LineKind::to_all) return {};
  for (const auto& listener : world.resource<SpeechListeners>().all) listener(world, said);
  return {};
}

std::string_view first_line(std::string_view text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  const std::string_view fitting = truncated(line, ChatLine::max_bytes);
  const std::size_t gap = fitting.rfind(' ');
  const bool breaks_at_gap =
      fitting.size() < line.size() && gap != std::string_view::npos && gap > fitting.size() / 2;
  return breaks_at_gap ? fitting.substr(0, gap) : fitting;
}

void describe_speaker(const World& world, EntityId id, Details& details) {
  if (!world.has<Player>(id)) return;
  std::vector<std::string> lines;
  for (const Speech& speech : world.resource<Outbox>().told) {
    if (speech.hearer == id || speech.hearer == EntityId::none) lines.push_back(speech.text);
  }
  if (!lines.empty()) details.emplace_back("told", std::move(lines));
}

}  // namespace

bool is_chat_command(std::string_view line) { return !parse(line).kind; }

bool needs_a_request(const World& world, std::string_view line) {
  const std::optional<LineKind> kind = parse(line).kind;
  const auto& is_anyone_listening = world.resource<SpeechListeners>().is_anyone_listening;
  return !kind || (kind == LineKind::to_all && is_anyone_listening && is_anyone_listening());
}

Result<Speech> address_speech(const World& world, EntityId speaker, std::string_view line) {
  const auto [kind, rest] = parse(line);
  if (kind == LineKind::whisper) return address_whisper(world, speaker, rest);
  if (kind == LineKind::to_team && !world.has<Team>(speaker)) return fail("you are in no team");
  PATINA_TRY(check_chat_message(rest));
  return Speech{speaker, kind.value_or(LineKind::to_all), EntityId::none, std::string(rest)};
}

Result<> tell(World& world, EntityId player, std::string_view text, bool is_verbatim) {
  if (player != EntityId::none && !world.has<Player>(player))
    return fail("{} is not a present player", raw(player));
  const std::string whole = printable_lines(text);
  for (std::string_view rest = trimmed(whole); !rest.empty();) {
    const std::string_view line = first_line(rest);
    const Speech speech{.hearer = player, .text = std::string(line), .is_verbatim = is_verbatim};
    PATINA_TRY(post(world, speech));
    auto& told = world.write_resource<Outbox>().told;
    if (told.size() == Outbox::max_remembered) told.pop_front();
    told.push_back(speech);
    rest = trimmed(rest.substr(line.size()));
  }
  return {};
}

void add_chat(Setup& setup) {
  World& world = setup.world;
  world.add_resource<Outbox>();
  world.add_resource<SpeechListeners>();
  world.add_resource<Vetoes<Said>>();
  world.write_resource<Properties>().describers.push_back(describe_speaker);
  add_verb(setup, {"say", {{"TEXT", ArgumentKind::text, any_number, false, true}}, say, true});
  add_chat_commands(setup);
}

}  // namespace patina

#include "server/session/player_commands.hpp"

#include "common/text.hpp"
#include "server/game/names/names.hpp"
#include "server/game/players/players.hpp"
#include "server/session/sessions.hpp"
#include "server/sim/console/console.hpp"

namespace patina {
namespace {

constexpr std::size_t max_reason_bytes = 200;

std::string take_reason(Words& words) {
  return std::string(truncated(printable(words.rest()), max_reason_bytes));
}

// In `ban ada lovelace`, the second word may be a reason, or the rest of another player's name.
Result<> check_unambiguous(const World& world, Words words) {
  std::string joined;
  for (int count = 0; !words.empty() && joined.size() < max_name_bytes; ++count) {
    const Word word = *words.word("");
    if (word.quoted) break;
    joined += (count > 0 ? " " : "") + word.text;
    if (const EntityId named = find_named(world, joined); count > 0 && named != EntityId::none) {
      return fail("'{}' is the name of {}: put either that name or the reason in double quotes",
                  joined, raw(named));
    }
  }
  return {};
}

// A key, or the name or id of a character that has one. Hex digits in quotes are a name.
Result<PublicKey> take_key(const World& world, Words& words) {
  if (const auto word = Words(words).word("WHO"); word && !word->quoted) {
    if (const auto key = PublicKey::from_hex(word->text)) {
      words.word("WHO");
      return *key;
    }
  }
  PATINA_TRY(check_unambiguous(world, words));
  const auto who = words.entity(world);
  PATINA_TRY(who);
  const auto* identity = world.find<Identity>(*who);
  if (const auto key = PublicKey::from_hex(identity != nullptr ? identity->key : "")) return *key;
  return fail("{} has no key, as no player has joined as it", raw(*who));
}

Result<Json> list_players(const Sessions& sessions, Words& words) {
  PATINA_TRY(words.finish());
  Json players = Json::array();
  for (const auto& session : sessions.all()) {
    if (!session->player) continue;
    players.push_back({{"id", raw(session->player->avatar())},
                       {"name", session->name},
                       {"address", sessions.transport().address(session->peer)},
                       {"key", session->key.hex()}});
  }
  return players;
}

Result<Json> kick(Sessions& sessions, const Simulation& simulation, Words& words) {
  PATINA_TRY(check_unambiguous(simulation.world(), words));
  const auto who = words.entity(simulation.world());
  PATINA_TRY(who);
  const std::string reason = take_reason(words);
  for (const auto& session : sessions.all()) {
    if (!session->player || session->player->avatar() != *who) continue;
    sessions.expel(*session, {reason.empty() ? "kicked" : "kicked: " + reason});
    return raw(*who);
  }
  return fail("{} is not a connected player", raw(*who));
}

Result<Json> list_bans(KeyList& bans, const World& world) {
  Json listed = Json::array();
  for (const auto& [key, reason] : bans.entries()) {
    const EntityId character = character_of(world, key.hex());
    const auto* name = character != EntityId::none ? world.find<Name>(character) : nullptr;
    listed.push_back({{"key", key.hex()},
                      {"name", name != nullptr ? Json(name->text) : Json()},
                      {"reason", reason}});
  }
  return listed;
}

Result<Json> ban(Sessions& sessions, const Simulation& simulation, Words& words) {
  if (words.empty()) return list_bans(sessions.admission().bans(), simulation.world());
  const auto key = take_key(simulation.world(), words);
  PATINA_TRY(key);
  PATINA_TRY(sessions.admission().bans().set(*key, take_reason(words)));
  sessions.drop_the_unwelcome();
  return key->hex();
}

Result<Json> unban(Sessions& sessions, const Simulation& simulation, Words& words) {
  const auto key = take_key(simulation.world(), words);
  PATINA_TRY(key);
  PATINA_TRY(words.finish());
  KeyList& bans = sessions.admission().bans();
  if (!bans.entries().contains(*key)) return fail("{} is not banned", key->hex());
  PATINA_TRY(bans.set(*key, std::nullopt));
  return key->hex();
}

Result<Json> say(Sessions& sessions, Words& words) {
  if (words.empty()) return fail("TEXT is missing");
  return sessions.announce(words.rest()).map([](std::size_t hearers) { return Json(hearers); });
}

}  // namespace

void add_player_commands(Simulation& simulation, Sessions& sessions) {
  const auto bound = [&](auto command) {
    return std::bind_front(command, std::ref(sessions), std::cref(simulation));
  };
  Console& console = simulation.console();
  console.add("players", "lists the connected players",
              std::bind_front(list_players, std::cref(sessions)));
  console.add("kick WHO [REASON]", "disconnects a player", bound(kick));
  console.add("ban [WHO [REASON]]", "keeps a player or a key out; alone, lists the bans",
              bound(ban));
  console.add("unban WHO", "lifts the ban on a player or a key", bound(unban));
  console.add("say TEXT", "tells every player", std::bind_front(say, std::ref(sessions)));
}

void remove_player_commands(Simulation& simulation) {
  for (const char* name : {"players", "kick", "ban", "unban", "say"})
    simulation.console().remove(name);
}

}  // namespace patina

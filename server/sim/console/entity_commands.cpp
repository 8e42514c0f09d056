#include "server/game/chests/stashes.hpp"
#include "server/game/items/setting_down.hpp"
#include "server/game/names/name_policy.hpp"
#include "server/game/names/names.hpp"
#include "server/game/pickups/giving.hpp"
#include "server/game/players/players.hpp"
#include "server/game/stats/stats.hpp"
#include "server/game/transactions/totals.hpp"
#include "server/sim/console/commands.hpp"

namespace patina {
namespace {

struct EntityCommands {
  World& world;
  const Content& content;

  Result<TypeId> type(Words& words) const {
    return words.keyword("TYPE")
        .and_then([&](const std::string& name) { return content.directory("type").find(name); })
        .map([](auto n) { return static_cast<TypeId>(n); });
  }

  Result<std::string> new_name(Words& words) const {
    const auto name = words.word("NAME");
    PATINA_TRY(name);
    if (is_digits(name->text)) return fail("the name '{}' would look like an id", name->text);
    PATINA_TRY(check_new_name(world, name->text));
    return name->text;
  }

  // Reads [as NAME] and the end of the line, and only then creates.
  Result<Json> create_as(Words& words, const std::function<Result<EntityId>()>& create) const {
    Result<std::string> name;
    if (words.next_is("as") && words.word("as")) name = new_name(words);
    PATINA_TRY(name);
    PATINA_TRY(words.finish());
    const auto id = create();
    PATINA_TRY(id);
    if (!name->empty()) give_name(world, *id, *name);
    return raw(*id);
  }

  Result<Json> spawn(Words& words) const {
    const auto what = type(words);
    PATINA_TRY(what);
    PATINA_TRY(check_spawnable(world, *what));
    const auto ground = words.ground();
    PATINA_TRY(ground);
    return create_as(words, [&] { return spawn_at(world, *what, *ground); });
  }

  Result<Json> give_to(Words& words) const {
    const auto who = words.entity(world);
    PATINA_TRY(who);
    const auto what = type(words);
    PATINA_TRY(what);
    return create_as(words, [&] { return give(world, *who, *what); });
  }

  Result<Json> player(Words& words) const {
    const auto name = new_name(words);
    PATINA_TRY(name);
    const auto ground = words.ground();
    PATINA_TRY(ground);
    PATINA_TRY(words.finish());
    return spawn_player(world, *name, *ground).map([](EntityId id) { return Json(raw(id)); });
  }

  Result<Json> despawn(Words& words) const {
    const auto who = words.entity(world);
    PATINA_TRY(who);
    PATINA_TRY(words.finish());
    world.despawn(*who);
    return raw(*who);
  }

  Result<Json> teleport_to(Words& words) const {
    const auto who = words.entity(world);
    PATINA_TRY(who);
    const auto ground = words.ground();
    PATINA_TRY(ground);
    PATINA_TRY(words.finish());
    PATINA_TRY(set_down(world, *who, *ground));
    world.raise(PlacedByOperator{*who});
    return raw(*who);
  }

  Result<Json> condition(Words& words) const {
    const auto who = words.entity(world);
    PATINA_TRY(who);
    const auto key = words.keyword("NAME").and_then(
        [&](const std::string& name) { return find_condition(world, name); });
    PATINA_TRY(key);
    const auto on = words.flag("on|off");
    PATINA_TRY(on);
    PATINA_TRY(words.finish());
    PATINA_TRY(set_condition(world, *who, *key, *on));
    return *on;
  }

  Result<Json> count(Words& words) const {
    const auto what = type(words);
    PATINA_TRY(what);
    PATINA_TRY(words.finish());
    return world.entities().count(*what);
  }

  Result<Json> total(Words& words) const {
    const auto what = type(words);
    PATINA_TRY(what);
    PATINA_TRY(words.finish());
    return total_of(world, *what);
  }
};

// A name that is missing, malformed or taken is left for the command itself to report.
Result<> screen_player(const World& world, Words words) {
  const auto name = words.word("NAME");
  if (!name || !check_new_name(world, name->text)) return {};
  return check_unmistakable(world, name->text);
}

// The same for the `as NAME` that may follow at least two other words.
Result<> screen_label(const World& world, Words words) {
  for (int skipped = 0; !words.empty() && (skipped < 2 || !words.next_is("as")); ++skipped)
    words.word("");
  const auto name = words.word("as").and_then([&](const Word&) { return words.word("NAME"); });
  if (!name || !check_new_name(world, name->text)) return {};
  return check_label(name->text);
}

}  // namespace

void add_entity_commands(Console& console, World& world, const Content& content) {
  const auto add = [&](const char* usage, const char* summary, auto method) {
    console.add_input(usage, summary, std::bind_front(method, EntityCommands{world, content}));
  };
  add("spawn TYPE X Y [FLOOR] [as NAME]", "puts a new entity on the ground",
      &EntityCommands::spawn);
  add("give WHO TYPE [as NAME]", "equips or stores a new item", &EntityCommands::give_to);
  add("player NAME X Y [FLOOR]", "adds a player without a connection", &EntityCommands::player);
  add("despawn WHO", "removes an entity, and drops what it carried", &EntityCommands::despawn);
  add("teleport WHO X Y [FLOOR]", "puts an entity on the ground there",
      &EntityCommands::teleport_to);
  add("condition WHO NAME on|off", "adds or removes a condition", &EntityCommands::condition);
  add("count TYPE", "counts the instances of a type", &EntityCommands::count);
  add("total TYPE", "sums the quantities of the instances of a type", &EntityCommands::total);
  console.screen("player", std::bind_front(screen_player, std::cref(world)));
  console.screen("spawn", std::bind_front(screen_label, std::cref(world)));
  console.screen("give", std::bind_front(screen_label, std::cref(world)));
}

}  // namespace patina

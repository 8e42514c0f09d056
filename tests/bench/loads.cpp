#include "tests/bench/loads.hpp"

#include <array>
#include <stdexcept>

#include "server/game/health/health.hpp"
#include "server/game/items/inventory.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

constexpr const char* loads_content = R"(
[item.pebble]
footprint = [1, 1]
[object.depot]
inventory = { grid = [64, 64] }
[patch."base:goblin".melee]
damage = 0
[patch."base:orc".melee]
damage = 0
[patch."base:guard".melee]
damage = 0
)";

constexpr Vec2 spot{20.5, 20.5};
constexpr double field_side = 43;

ScenarioOptions options(const char* map = "empty") {
  return {.content = loads_content, .map = map, .audits = false};
}

void require(bool holds, const char* otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

// The same in each run, within a square that begins at (1, 1).
auto anywhere_in(double side) {
  return [side, random = Random(1)]() mutable {
    return Vec2{1 + random.between(0, side), 1 + random.between(0, side)};
  };
}

Vec2 on_the_spot() { return spot; }

std::vector<EntityId> spawn_many(Scenario& game, std::string_view name, int count,
                                 const std::function<Vec2()>& place) {
  World& world = game.world();
  const TypeId type = std::ranges::find(world.types(), name, &Type::name)->id;
  std::vector<EntityId> ids(static_cast<std::size_t>(count));
  for (EntityId& id : ids) id = spawn_at(world, type, {place()}).value();
  world.settle();
  return ids;
}

void press(Scenario& game, std::span<const EntityId> players, std::string_view button) {
  for (const EntityId player : players) game.value(fmt::format("input {} {}", raw(player), button));
}

EntityId filled_depot(Scenario& game, int size) {
  const EntityId depot = game.spawn("depot", spot);
  for (int item = 0; item < size; ++item) game.give(depot, "pebble");
  return depot;
}

void fill_grid(int size, const Measure& measure) {
  Scenario game(options());
  measure([&] { filled_depot(game, size); });
}

void empty_grid(int size, const Measure& measure) {
  Scenario game(options());
  const EntityId depot = filled_depot(game, size);
  measure([&] {
    for (int item = 0; item < size / 2; ++item) game.despawn(carried_by(game.world(), depot)[0]);
    game.despawn(depot);
  });
  require(game.count("pebble") == size / 2, "the depot has not spilled");
}

void restore_grids(int size, const Measure& measure) {
  Scenario game(options());
  for (int depot = 0; depot < 10; ++depot) filled_depot(game, size);
  measure([&] {
    game.value("reload");
    game.value("audit");
  });
}

void remove_pile(int size, const Measure& measure) {
  Scenario game(options());
  const std::vector<EntityId> pile = spawn_many(game, "base:magnum", size, on_the_spot);
  measure([&] {
    for (const EntityId item : pile) game.world().despawn(item);
  });
}

void guards(int size, const Measure& measure) {
  Scenario game(options());
  game.value("player ada 22 22");
  std::vector<EntityId> all;
  measure([&] {
    all = spawn_many(game, "base:guard", size, anywhere_in(field_side));
    game.run(1s);
  });
  require(std::ranges::any_of(all, [&](EntityId id) { return game.text(id, "enemy") != "null"; }),
          "no guard has an enemy");
}

void orcs_on_a_spot(int size, const Measure& measure) {
  Scenario game(options());
  game.value("player ada 25 20.5");
  const std::vector<EntityId> orcs = spawn_many(game, "base:orc", size, on_the_spot);
  measure([&] { game.run(1s); });
  require(game.position(orcs.front()) != game.position(orcs.back()), "the orcs have not parted");
}

void grenades(int size, const Measure& measure) {
  Scenario game(options());
  const std::vector<EntityId> players = spawn_many(game, "base:player", size, on_the_spot);
  for (const EntityId player : players) game.give(player, "grenade");
  press(game, players, "use");
  game.step();
  press(game, players, "drop");
  measure([&] { game.run(3100ms); });
  require(game.count("grenade") == 0 && is_dead(game.world(), players.back()),
          "the grenades have not gone off");
}

void stand_on(int size, const Measure& measure, const char* type, const char* carried) {
  Scenario game(options());
  const std::vector<EntityId> players = spawn_many(game, "base:player", 10, on_the_spot);
  for (const EntityId player : players) game.give(player, carried);
  spawn_many(game, type, size, on_the_spot);
  game.step(2);
  measure([&] { game.run(3s); });
  require(carried_by(game.world(), players.front()).size() == 1, "some of the pile was taken");
}

void planks(int size, const Measure& measure) { stand_on(size, measure, "base:plank", "bat"); }

void swords(int size, const Measure& measure) {
  stand_on(size, measure, "base:huge_sword", "huge_sword");
}

void share_pile(int size, const Measure& measure) {
  Scenario game(options());
  const std::vector<EntityId> players = spawn_many(game, "base:player", size, on_the_spot);
  spawn_many(game, "base:magnum", 3 * size, on_the_spot);
  measure([&] { game.step(); });
  require(carried_by(game.world(), players.back()).size() == 3, "the pile was not shared");
}

void interact(int size, const Measure& measure) {
  Scenario game(options());
  const std::vector<EntityId> players = spawn_many(game, "base:player", 10, on_the_spot);
  spawn_many(game, "base:plank", size, on_the_spot);
  game.step(2);
  press(game, players, "interact");
  measure([&] { game.step(); });
  require(carried_by(game.world(), players.front()).size() == 1, "no plank was taken");
}

void shots(int size, const Measure& measure) {
  Scenario game(options());
  spawn_many(game, "base:player", size, anywhere_in(field_side));
  const std::vector<EntityId> shooters = spawn_many(game, "base:player", 30, anywhere_in(30));
  for (const EntityId shooter : shooters) game.give(shooter, "rifle");
  game.step(2);
  press(game, shooters, "use");
  measure([&] { game.step(10); });
  require(game.number(equipped_by(game.world(), shooters[0]), "loaded") < 30, "nobody has shot");
}

void wait_for_pile(Scenario& game, const Actor& ada, int size, const Measure& measure) {
  const Vec2 at = game.position(ada);
  spawn_many(game, "base:plank", size, [at] { return at; });
  game.step(5);
  measure([&] { game.step(20); });
  require(!game.in_sync(ada), "nothing was left waiting");
}

void backlog(int size, const Measure& measure) {
  Scenario game(options());
  wait_for_pile(game, game.join("ada", spot), size, measure);
}

void backlog_in_fog(int size, const Measure& measure) {
  Scenario game(options("dungeon"));
  const Actor& ada = game.connect({.name = "ada"});
  game.run(1s);
  wait_for_pile(game, ada, size, measure);
}

void walk_through_items(int size, const Measure& measure) {
  Scenario game(options());
  const auto& map = game.world().resource<TileMap>();
  spawn_many(game, "base:plank", size, [anywhere = anywhere_in(98), &map]() mutable {
    Vec2 at = anywhere();
    while (!map.open_at(at, 0)) at = anywhere();
    return at;
  });
  for (int number = 0; number < 30; ++number)
    game.join(fmt::format("w{}", number), {30 + number * 0.3, 10.0 + 2 * number}).walk({1, 0.1});
  game.run(1s);
  measure([&] { game.run(1s); });
}

constexpr std::array named_loads{
    Load{"fill_grid", 150, "items are given to a grid of 64 by 64", fill_grid},
    Load{"empty_grid", 400, "items leave such a grid, half of them as it is despawned", empty_grid},
    Load{"restore_grids", 400, "items in each of ten grids are reloaded and audited",
         restore_grids},
    Load{"remove_pile", 5000, "items on one spot are despawned", remove_pile},
    Load{"guards", 1000, "guards on 43 by 43 m, with a player, for 1 s", guards},
    Load{"orcs_on_a_spot", 1000, "orcs set off after a player, for 1 s", orcs_on_a_spot},
    Load{"grenades", 100, "players on one spot each drop a lit grenade", grenades},
    Load{"planks", 5000, "planks lie under ten players, for 3 s", planks},
    Load{"swords", 5000, "swords lie under ten players who may carry no more, for 3 s", swords},
    Load{"share_pile", 100, "players on one spot each take three items of a pile", share_pile},
    Load{"interact", 5000, "planks lie under ten players who press the interact key", interact},
    Load{"shots", 1000, "players stand on 43 by 43 m, and 30 more fire a burst", shots},
    Load{"backlog", 5000, "items wait to be sent to a client, for 20 ticks", backlog},
    Load{"backlog_in_fog", 5000, "the same on a hidden level", backlog_in_fog},
    Load{"walk_through_items", 26'000, "items on 98 by 98 m, and 30 clients walk for 1 s",
         walk_through_items}};

}  // namespace

std::span<const Load> all_loads() { return named_loads; }

}  // namespace patina

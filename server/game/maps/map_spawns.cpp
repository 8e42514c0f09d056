#include "server/game/maps/map_spawns.hpp"

#include <array>
#include <optional>
#include <utility>

#include "common/text.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/produced.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/maps/spawn_matching.hpp"
#include "server/game/pickups/giving.hpp"
#include "server/game/properties.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

Result<> set_spawn_field(World& world, EntityId id, const std::string& name, const Value& value) {
  const auto property = find_property(world, lower_case(name));
  PATINA_TRY(property);
  const std::optional<Value> before = property->get(world, id);
  if (!before) return fail("{} has no such field", world.type_of(id).name);
  if (!property->set) return fail("it cannot be set");
  const bool takes_reals = std::holds_alternative<double>(*before) || property->takes_reals;
  const bool is_number =
      std::holds_alternative<std::int64_t>(value) || std::holds_alternative<double>(value);
  if (takes_reals && is_number) return property->set(world, id, as_number(value));
  if (value.index() == before->index()) return property->set(world, id, value);
  constexpr std::array kinds{"true or false", "a whole number", "a number", "a text"};
  return before->index() < kinds.size() ? fail("it must be {}", kinds[before->index()])
                                        : fail("a map cannot set it");
}

// Where `holds` do not fit or a field cannot be set, it goes on, and notes the first such fault in
// `outcome`.
Result<EntityId> make(World& world, const Layout::Spawn& spawn, Result<>& outcome) {
  auto id = spawn_at(world, spawn.type, spawn.ground);
  PATINA_TRY(id);
  for (const TypeId item : spawn.holds) {
    if (const auto given = give(world, *id, item); !given && outcome) {
      outcome = fail("{}: {}", spawn.holds_at, given.error());
    }
  }
  if (const auto set = set_spawn_fields(world, *id, spawn); !set && outcome) outcome = set;
  if (world.resource<OpenMap>().levels.generate(spawn.ground.floor) &&
      world.part<Item>(*id) != nullptr) {
    world.raise(Produced{*id, true});
  }
  return id;
}

// By their numbers in OpenMap::spawns, each with its entry in the record if it has one.
using NewSpawns = std::map<std::size_t, std::optional<std::size_t>>;

void find_new_on_drawn_floors(World& world, NewSpawns& found) {
  auto& record = world.write_resource<SpawnRecord>();
  const auto [listed, numbers] = drawn_spawns(world);
  const auto matches = match_spawns(record.map, first_drawn_start(world), listed);
  record.listed.clear();
  for (std::size_t at = 0; at < matches.size(); ++at) {
    record.listed.emplace(matches[at].entry, numbers[at]);
    if (matches[at].is_new) found.emplace(numbers[at], matches[at].entry);
  }
}

// Such as the goal of what was the last level, which must give way to an exit.
void remove_from_level(World& world, const SavedMap::LevelSpawn& spawn) {
  const int floor = world.resource<OpenMap>().levels.first + spawn.level;
  for (const EntityId id : world.entities().all()) {
    const Ground* ground = on_ground(world, id);
    if (ground != nullptr && ground->floor == floor && world.type_of(id).name == spawn.type)
      return world.despawn(id);
  }
}

// As one does that has just come back with its pack.
bool stands_there(const World& world, const Layout::Spawn& spawn) {
  return std::ranges::any_of(entities_on_tile(world, spawn.ground),
                             [&](EntityId id) { return world.type_of(id).id == spawn.type; });
}

void find_new_on_levels(World& world, NewSpawns& found) {
  const auto& map = world.resource<OpenMap>();
  SavedMap& record = world.write_resource<SpawnRecord>().map;
  const int populated = std::exchange(record.levels, level_placement(world)).count;
  std::vector<SavedMap::LevelSpawn> before = std::exchange(record.level_spawns, {});
  for (std::size_t number = 0; number < map.spawns.size(); ++number) {
    const Layout::Spawn& spawn = map.spawns[number];
    if (!map.levels.generate(spawn.ground.floor)) continue;
    const int level = spawn.ground.floor - map.levels.first;
    bool is_new = level >= populated;
    if (!spawn.by_chance) {
      record.level_spawns.push_back({world.type(spawn.type).name, level});
      const auto known = std::ranges::find(before, record.level_spawns.back());
      is_new = known == before.end() && !stands_there(world, spawn);
      if (known != before.end()) before.erase(known);
    }
    if (is_new) found.emplace(number, std::nullopt);
  }
  for (const SavedMap::LevelSpawn& spawn : before) {
    if (spawn.level < record.levels.count) remove_from_level(world, spawn);
  }
}

}  // namespace

Result<> spawn_map_entities(World& world) {
  NewSpawns found;
  find_new_on_drawn_floors(world, found);
  find_new_on_levels(world, found);
  Result<> outcome;
  for (const auto& [number, entry] : found) {
    const auto id = make(world, world.resource<OpenMap>().spawns[number], outcome);
    PATINA_TRY(id);
    if (entry) world.write_resource<SpawnRecord>().map.spawns[*entry].entity = *id;
  }
  world.raise(MapPopulated{});
  return outcome;
}

Result<> spawn_level_entities(World& world) {
  const auto& map = world.resource<OpenMap>();
  Result<> outcome;
  for (const Layout::Spawn& spawn : map.spawns) {
    if (map.levels.include(spawn.ground.floor)) PATINA_TRY(make(world, spawn, outcome));
  }
  world.raise(MapPopulated{});
  return outcome;
}

Result<> set_spawn_fields(World& world, EntityId id, const Layout::Spawn& spawn) {
  for (const auto& [name, value] : spawn.fields) {
    if (const auto set = world.alive(id) ? set_spawn_field(world, id, name, value) : Result<>();
        !set)
      return fail("{}: {}", spawn.fields_at, printable(fmt::format("'{}': {}", name, set.error())));
  }
  return {};
}

DrawnSpawns drawn_spawns(const World& world) {
  const auto& map = world.resource<OpenMap>();
  DrawnSpawns drawn;
  for (std::size_t number = 0; number < map.spawns.size(); ++number) {
    if (map.levels.generate(map.spawns[number].ground.floor)) continue;
    drawn.numbers.push_back(number);
    drawn.listed.push_back(to_entry(world, map.spawns[number]));
  }
  return drawn;
}

LevelPlacement level_placement(const World& world) {
  const Levels& levels = world.resource<OpenMap>().levels;
  if (!levels.generated) return {};
  return {world.resource<TileMap>().size().floors - levels.first, levels.first, levels.area.x};
}

SavedMap::Spawn to_entry(const World& world, const Layout::Spawn& spawn) {
  return {spawn.by_chance ? "" : world.type(spawn.type).name,
          {spawn.ground.at, spawn.ground.floor}};
}

Ground first_drawn_start(const World& world) {
  const auto& map = world.resource<OpenMap>();
  const Area& start = map.starts.front();
  if (map.levels.generate(start.floor)) return {};
  return {{start.x + 0.5, start.y + 0.5}, start.floor};
}

std::vector<EntityId> entities_on_tile(const World& world, const Ground& place) {
  std::vector<EntityId> ids;
  world.resource<Grid>().each_near(place.at, 0, [&](EntityId id) {
    if (on_ground(world, id)->floor == place.floor) ids.push_back(id);
  });
  std::ranges::sort(ids);
  return ids;
}

}  // namespace patina

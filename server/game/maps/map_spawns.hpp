// Spawns what a map lists, once in each world, however often the map is edited.
#pragma once

#include <cstddef>
#include <map>

#include "proto/storage/saved_map.hpp"
#include "server/game/maps/layout.hpp"
#include "server/game/setup.hpp"

namespace patina {

// A resource. It changes only at a start or a reload, and is saved with the schema.
struct SpawnRecord {
  SavedMap map{};
  // From each entry of `map.spawns` that is not removed, to its number in OpenMap::spawns.
  std::map<std::size_t, std::size_t> listed{};
};

// Raised after each of the two functions below.
struct MapPopulated {};

// Spawns all that the record lacks, which in a new world is everything.
Result<> spawn_map_entities(World& world);
// For a new run: spawns all that is on the levels.
Result<> spawn_level_entities(World& world);

// Sets the `fields` that a spawn has, on an entity of its type.
Result<> set_spawn_fields(World& world, EntityId id, const Layout::Spawn& spawn);

// The spawns on drawn floors in the record's form, and their numbers in OpenMap::spawns.
struct DrawnSpawns {
  std::vector<SavedMap::Spawn> listed{};
  std::vector<std::size_t> numbers{};
};
DrawnSpawns drawn_spawns(const World& world);

// Of the open map.
LevelPlacement level_placement(const World& world);
// The record's form of a spawn on a drawn floor, and of the map's start.
SavedMap::Spawn to_entry(const World& world, const Layout::Spawn& spawn);
Ground first_drawn_start(const World& world);
// What is on the ground of that tile, by rising id.
std::vector<EntityId> entities_on_tile(const World& world, const Ground& place);

}  // namespace patina

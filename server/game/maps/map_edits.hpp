// What an edit to the drawn floors does to the entities on them.
#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "server/game/maps/map_spawns.hpp"

namespace patina {

// How far the open map's drawn floors have moved since the record.
Vec2 drawn_offset(const World& world, const SavedMap& record);

// For a reload. An entity that still stands where the map put it follows its spawn.
class MapEdits {
 public:
  // `world` has its map open, and the entities and the SpawnRecord of `earlier`.
  MapEdits(World& world, const World& earlier);

  // Where one belongs that was on the ground there.
  Ground place_of(EntityId id, Ground before);
  [[nodiscard]] bool removes(EntityId id) const { return std::ranges::binary_search(removed_, id); }
  // Once all are placed, and have had their `Spawned`. Gives a warning for each edit that an entity
  // did not follow.
  Result<std::vector<std::string>> finish();

 private:
  void follow(EntityId id, const Layout::Spawn& before, const Layout::Spawn& after, bool stands);
  void warn(EntityId id, const Layout::Spawn& spawn, std::string_view what);

  World& world_;
  Vec2 offset_;
  std::map<EntityId, Ground> places_;
  std::map<EntityId, Layout::Spawn> new_fields_;
  std::vector<EntityId> moved_;
  std::vector<EntityId> removed_;  // Rising.
  std::vector<std::string> warnings_;
};

}  // namespace patina

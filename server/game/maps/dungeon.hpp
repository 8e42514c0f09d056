// Generates levels of rooms and corridors. Every room of a level can be reached from its start.
#pragma once

#include <cstdint>
#include <optional>

#include "server/game/maps/layout.hpp"

namespace patina {

struct DungeonPlan {
  int levels = 1;
  // The rooms stand in a grid.
  int columns = 2;
  int rows = 2;
  int least_side = 5;
  int most_side = 9;
  int spawn_points = 0;  // On each level, as far as there is room.
  TypeId exit{};         // In the farthest room of every level but the last,
  TypeId goal{};         // which has this there.
  // In the middle of the first level's start.
  std::optional<TypeId> entrance{};
};

DungeonPlan read_dungeon(const Reader& reader, const Directory& types);
Layout generate_dungeon(const DungeonPlan& plan, std::uint64_t seed);

}  // namespace patina

// Maps from content: their tiles, where players start, and what lies there at first.
#pragma once

#include <string>
#include <vector>

#include "common/location.hpp"
#include "common/tile_map.hpp"
#include "server/game/setup.hpp"

namespace patina {

// Whole tiles.
struct Area {
  int x = 0;
  int y = 0;
  int width = 1;
  int height = 1;
  int floor = 0;
};

struct Layout {
  static constexpr std::int64_t max_tiles = std::int64_t{1} << 26U;

  struct Spawn {
    TypeId type{};
    Ground ground{};
    std::vector<TypeId> holds{};
  };

  TileMap tiles{};
  std::vector<Area> starts{};
  std::vector<Spawn> spawns{};
};

Layout read_layout(const Reader& map, const Directory& types);

// Checks every map.
void add_maps(Setup& setup);
// Once, when the set-up is finished.
Result<> open_map(World& world, Content& content, std::string_view name);

// The floors whose whole map a character knows.
struct Revealed {
  std::uint32_t floors = 0;  // A bit for each.

  static Fields fields() { return {field<&Revealed::floors>(77, "revealed", Audience::owner)}; }
};

inline void reveal_floor(Scope& scope, EntityId who, int floor) {
  scope.write<Revealed>(who).floors |= 1U << static_cast<unsigned>(floor);
}

// The middle of a tile where players start, chosen at random.
Ground pick_start(World& world);

}  // namespace patina

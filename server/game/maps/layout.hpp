// What a map is made of: its tiles, where players start, and what lies there at first.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "common/location.hpp"
#include "common/space/tile_map.hpp"
#include "server/content/reader.hpp"

namespace patina {

// Whole tiles.
struct Area {
  int x = 0;
  int y = 0;
  int width = 1;
  int height = 1;
  int floor = 0;

  [[nodiscard]] bool contains(int tile_x, int tile_y, int tile_floor) const {
    return tile_floor == floor && tile_x >= x && tile_y >= y && tile_x < x + width &&
           tile_y < y + height;
  }

  friend bool operator==(const Area&, const Area&) = default;
};

template <class Visit>
void each_tile(const Area& area, const Visit& visit) {
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) visit(x, y);
  }
}

inline void fill(TileMap& tiles, const Area& area, Tile tile) {
  for (int y = area.y; y < area.y + area.height; ++y)
    tiles.set_row(area.x, y, area.floor, area.width, tile);
}

// The floors that each run lays out afresh. They are the whole map, unless it has both drawn floors
// and a dungeon.
struct Levels {
  int first = 0;        // The floors below this one are open, and outlast a run.
  Area area{};          // What each of them covers.
  bool hidden = false;  // Each is a place of its own, and is shown as it is explored.
  bool generated = false;

  [[nodiscard]] bool include(int floor) const { return floor >= first; }
  [[nodiscard]] bool hide(int floor) const { return hidden && include(floor); }
  [[nodiscard]] bool generate(int floor) const { return generated && include(floor); }
  // Whether what is on one of these floors can know nothing of the other.
  [[nodiscard]] bool separate(int floor, int other) const {
    return floor != other && (hide(floor) || hide(other));
  }

  friend bool operator==(const Levels&, const Levels&) = default;
};

struct Layout {
  static constexpr std::int64_t max_tiles = std::int64_t{1} << 26U;
  // Of hidden levels, in squares of this side, as each player keeps a list of those it has seen.
  static constexpr int block_side = 8;
  static constexpr int max_hidden_blocks = 1024;
  static constexpr std::size_t max_listed_zones = 1024;
  // Levels lie at least this far east of the drawn floors. That is beyond any player's view, so
  // replication, which goes by distance and ignores floors, keeps the two apart at no cost.
  static constexpr int gap_metres = 130;

  struct Spawn {
    TypeId type{};
    Ground ground{};
    std::vector<TypeId> holds{};
    std::string holds_at{};  // FILE:LINE: KEY
    bool by_chance = false;  // Its type was drawn for a spawn point.
    std::map<std::string, Value> fields{};
    std::string fields_at{};
  };

  // Several may have one name, and are then one zone.
  struct ZoneArea {
    std::string name{};
    Area area{};
  };

  TileMap tiles{};
  std::vector<Area> starts{};
  std::vector<Spawn> spawns{};
  std::vector<Ground> spawn_points{};  // Each draws from its level's templates.
  Levels levels{};
  std::string team{};  // That players join.
  std::vector<ZoneArea> zones{};
  Scenery scenery{};
};

inline bool is_open(const TileMap& tiles, const Area& area) {
  bool open = true;
  each_tile(area, [&](int x, int y) { open = open && !tiles.solid(x, y, area.floor); });
  return open;
}

}  // namespace patina

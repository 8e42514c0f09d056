// Walls that are built or taken down during play. The changes are saved, and laid over the map.
#pragma once

#include <cstdint>
#include <map>

#include "common/space/tile_map.hpp"
#include "server/game/setup.hpp"

namespace patina {

// A resource, so that clients are sent a chunk again.
struct ChangedChunks {
  struct Entry {
    ChunkPlace place{};
    std::uint64_t change = 0;
  };

  std::uint64_t latest = 0;
  std::map<std::size_t, Entry> by_number{};
};

inline constexpr std::size_t max_changed_tiles = 16'384;

// Between open ground and a wall. A wall may cover nothing, and no start or spawn of the map.
Result<> change_tile(World& world, int x, int y, int floor, Tile tile);

// For a map that has just been laid out. A change that no longer fits it is dropped.
void apply_tile_changes(World& world);
void forget_changes_to_levels(World& world);

void add_tile_changes(Setup& setup);

}  // namespace patina

// One number for each tile of any map, rising row by row and floor by floor.
#pragma once

#include <cstdint>

#include "common/space/tile_map.hpp"

namespace patina {

constexpr std::int64_t tile_number(int x, int y, int floor) {
  constexpr std::int64_t span = MapSize::max_side + 1;
  return (floor * span + y) * span + x;
}

}  // namespace patina

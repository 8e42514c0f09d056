// Who sees what. It goes by whole tiles, so that it changes only when something crosses into
// another tile, and it ignores walls and floors.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "server/game/space/grid.hpp"

namespace patina {

// In nobody's sight.
inline constexpr Spot nowhere{-16000, -16000};

struct Horizon {
  Spot from = nowhere;
  int metres = 0;

  // Whether any two points of the two tiles are within the distance.
  [[nodiscard]] bool covers(Spot spot) const {
    const int gap_x = std::max(std::abs(spot.x - from.x) - 1, 0);
    const int gap_y = std::max(std::abs(spot.y - from.y) - 1, 0);
    return gap_x * gap_x + gap_y * gap_y <= metres * metres;
  }
  // The most tiles along one axis.
  [[nodiscard]] int reach() const { return metres + 1; }

  // Of the grid cell with this corner.
  [[nodiscard]] bool covers_any(Spot corner) const {
    const auto nearest = [](int low, int own) {
      return static_cast<std::int16_t>(std::clamp(own, low, low + Grid::cell_side - 1));
    };
    return covers({nearest(corner.x, from.x), nearest(corner.y, from.y)});
  }
  [[nodiscard]] bool covers_all(Spot corner) const {
    const auto farthest = [](int low, int own) {
      return static_cast<std::int16_t>(own < low + Grid::cell_side / 2 ? low + Grid::cell_side - 1
                                                                       : low);
    };
    return covers({farthest(corner.x, from.x), farthest(corner.y, from.y)});
  }

  // When not everything fits the budget, the highest goes first. Waiting raises it without end, so
  // nothing starves.
  [[nodiscard]] float urgency(Spot spot, std::int64_t waited_ticks) const {
    const int tiles = std::max(std::abs(spot.x - from.x), std::abs(spot.y - from.y));
    return static_cast<float>(waited_ticks + 1) / static_cast<float>(std::min(tiles, reach()) + 2);
  }
};

}  // namespace patina

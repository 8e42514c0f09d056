// Who sees what. It goes by whole tiles, so that it changes only when something crosses into
// another tile, and it ignores walls and floors.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <numbers>

#include "server/game/space/grid.hpp"

namespace patina {

// In nobody's sight.
inline constexpr Spot nowhere{-16000, -16000};

class Horizon {
 public:
  // It is wider by a tile's diagonal, to cover `metres` between any points of two tiles.
  Horizon(Spot centre, int metres)
      : from(centre),
        reach_(metres + 1),
        limit_(static_cast<int>((metres + std::numbers::sqrt2) * (metres + std::numbers::sqrt2))) {}

  [[nodiscard]] bool covers(Spot spot) const { return within(spot.x - from.x, spot.y - from.y); }
  // The most tiles along one axis.
  [[nodiscard]] int reach() const { return reach_; }

  // Of the grid cell with this corner.
  [[nodiscard]] bool covers_any(Spot corner) const {
    const auto nearest = [](int low) { return std::max({low, -low - last_in_cell, 0}); };
    return within(nearest(corner.x - from.x), nearest(corner.y - from.y));
  }
  [[nodiscard]] bool covers_all(Spot corner) const {
    const auto farthest = [](int low) { return std::max(-low, low + last_in_cell); };
    return within(farthest(corner.x - from.x), farthest(corner.y - from.y));
  }

  // When not everything fits the budget, the highest goes first. Waiting raises it without end, so
  // nothing starves.
  [[nodiscard]] float urgency(Spot spot, std::int64_t waited_ticks) const {
    const int tiles = std::max(std::abs(spot.x - from.x), std::abs(spot.y - from.y));
    return static_cast<float>(waited_ticks + 1) / static_cast<float>(std::min(tiles, reach_) + 2);
  }

  Spot from;

 private:
  static constexpr int last_in_cell = Grid::cell_side - 1;

  [[nodiscard]] bool within(int dx, int dy) const { return dx * dx + dy * dy <= limit_; }

  int reach_;
  int limit_;
};

}  // namespace patina

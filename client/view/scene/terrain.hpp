// The map's floors, walls and stairs. The player's floor is at height 0, and none above it is
// shown.
#pragma once

#include <optional>

#include "client/view/scene/tile_meshes.hpp"
#include "client/view/scene/visible_set.hpp"

namespace patina {

inline constexpr float storey_height = 2.4F;
inline constexpr int floors_shown_below = 2;

// Each layer of a tile lies so far above the one before.
inline constexpr float layer_step = 0.002F;
// A model that is no higher is ground, on which shadows fall.
inline constexpr float highest_ground = 0.12F;

// Where a floor is drawn, if it is.
inline std::optional<float> height_of(int floor, int own_floor) {
  if (floor > own_floor || floor < own_floor - floors_shown_below) return std::nullopt;
  return static_cast<float>(floor - own_floor) * storey_height;
}

// From above walls are low, so that they hide little of what lies behind them.
float wall_height(const Camera& camera);

// The tiles in view on the player's floor, and what can be seen of the floors below. A floor that
// is hidden has none to be seen below it.
void draw_terrain(const ViewContext& context, const VisibleSet& visible, TileMeshes& tile_meshes,
                  Frame& frame);

}  // namespace patina

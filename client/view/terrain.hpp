// The map's floors, walls and stairs. The player's floor is at height 0, and none above it is
// shown.
#pragma once

#include <optional>

#include "client/view/frame.hpp"
#include "common/tile_map.hpp"

namespace patina {

// Where a floor is drawn, if it is.
std::optional<float> height_of(int floor, int own_floor);

// The tiles that touch `area` on the player's floor, and what can be seen of the floors below.
// A floor that is `alone` has none to be seen below it.
void draw_terrain(const TileMap& map, int own_floor, bool alone, Rect area, Frame& frame);

}  // namespace patina

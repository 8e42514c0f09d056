// The floor and the walls.
#pragma once

#include "client/view/frame.hpp"
#include "common/tile_map.hpp"

namespace patina {

// Adds the tiles of one floor that touch `area`.
void draw_terrain(const TileMap& map, int floor, Rect area, Frame& frame);

}  // namespace patina

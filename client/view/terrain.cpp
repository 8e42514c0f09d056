#include "client/view/terrain.hpp"

#include "client/view/figure.hpp"
#include "client/view/palette.hpp"

namespace patina {
namespace {

// Low, so that a wall hides little of what lies behind it.
constexpr float wall_height = 0.8F;
constexpr float coping_height = 0.08F;

void draw_wall(glm::vec2 centre, Color top, Frame& frame) {
  frame.solids.add(Shape::box,
                   {stretched({centre, wall_height / 2}, {1, 1, wall_height}), palette::wall});
  frame.solids.add(
      Shape::box,
      {stretched({centre, wall_height + coping_height / 2}, {1, 1, coping_height}), top});
}

}  // namespace

void draw_terrain(const TileMap& map, int floor, Rect area, Frame& frame) {
  for (int y = tile_of(area.low.y); y <= tile_of(area.high.y); ++y) {
    for (int x = tile_of(area.low.x); x <= tile_of(area.high.x); ++x) {
      const glm::vec2 corner{x, y};
      const Tile tile = map.tile(x, y, floor);
      if (tile == Tile::open) frame.tiles.push_back(corner);
      if (tile == Tile::wall)
        draw_wall(corner + 0.5F, palette::wall_tops[(x + y) % 2 == 0 ? 0 : 1], frame);
    }
  }
}

}  // namespace patina

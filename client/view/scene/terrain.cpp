#include "client/view/scene/terrain.hpp"

#include "client/view/models/render_model.hpp"
#include "client/view/palette.hpp"

namespace patina {
namespace {

constexpr float coping_height = 0.08F;
constexpr float slab_height = 0.3F;
constexpr int steps = 4;
// From a tile's corner to the farthest end of its wall, or of that wall's shadow.
constexpr float tile_reach = 3.5F;

bool is_gap(Tile tile) { return tile == Tile::none || tile == Tile::air; }

// One floor. Those below the player's are darker.
struct Storey {
  const TileMap& map;
  int floor;
  float base;
  bool alone;
  float wall_height;
  Frame& frame;

  void box(glm::vec2 centre, glm::vec2 size, float bottom, float top, Color color) const {
    const float light = base < 0 ? 0.62F : 1;
    const auto dim = [&](std::uint8_t channel) {
      return static_cast<std::uint8_t>(static_cast<float>(channel) * light);
    };
    frame.solids.add(Shape::box,
                     {stretched({centre, base + (bottom + top) / 2}, {size, top - bottom}),
                      {dim(color.r), dim(color.g), dim(color.b)}});
  }

  // They rise toward the north.
  void draw_stairs(glm::vec2 centre, float bottom) const {
    for (int step = 0; step < steps; ++step) {
      const float share = (static_cast<float>(step) + 1) / steps;
      box(centre + glm::vec2(0, share - 0.5F - 0.5F / steps), {1, 1.F / steps}, bottom - 0.1F,
          bottom + share * 0.45F, palette::steps[step % 2 == 0 ? 0 : 1]);
    }
  }

  void draw(int x, int y) const {
    const Tile tile = map.tile(x, y, floor);
    if (is_gap(tile)) return;
    const glm::vec2 centre = glm::vec2(x, y) + 0.5F;
    const std::size_t checker = (x + y) % 2 == 0 ? 0 : 1;
    if (tile == Tile::stairs_up || tile == Tile::stairs_down) {
      return draw_stairs(centre, tile == Tile::stairs_up ? 0 : -0.45F);
    }
    if (tile == Tile::wall) {
      box(centre, {1, 1}, 0, wall_height, palette::walls[checker]);
      box(centre, {1, 1}, wall_height, wall_height + coping_height, palette::wall_tops[checker]);
    } else if (base < 0) {
      box(centre, {1, 1}, -0.05F, 0, palette::lower_floors[checker]);
    } else {
      frame.tiles.emplace_back(x, y);
    }
    if (floor > 0 && !alone &&
        (is_gap(map.tile(x, y - 1, floor)) || is_gap(map.tile(x - 1, y, floor)) ||
         is_gap(map.tile(x + 1, y, floor)))) {
      box(centre, {1, 1}, -slab_height, -0.06F, palette::wall);
    }
  }
};

}  // namespace

float wall_height(const Camera& camera) {
  return camera.first_person() ? storey_height - slab_height - coping_height : 0.8F;
}

void draw_terrain(const TileMap& map, int own_floor, bool alone, const Camera& camera,
                  Frame& frame) {
  bool seen_through = true;
  for (int floor = own_floor; floor >= 0 && seen_through; --floor) {
    const auto base = height_of(floor, own_floor);
    if (!base) return;
    seen_through = false;
    const Storey storey{map, floor, *base, alone, wall_height(camera), frame};
    const Rect shown = camera.floor_in_view().grown(1 - *base * 1.5F);
    for (int y = tile_of(shown.low.y); y <= tile_of(shown.high.y); ++y) {
      for (int x = tile_of(shown.low.x); x <= tile_of(shown.high.x); ++x) {
        if (camera.sees({x, y, *base}, tile_reach)) storey.draw(x, y);
        seen_through = seen_through || (!alone && is_gap(map.tile(x, y, floor)));
      }
    }
  }
}

}  // namespace patina

#include "common/space/movement.hpp"

#include <algorithm>
#include <optional>

namespace patina {
namespace {

// The nearest solid point that is closer than `radius`.
std::optional<Vec2> contact(const Terrain& terrain, Vec2 centre, int floor, double radius) {
  std::optional<Vec2> nearest;
  double least = radius * radius - 1e-12;
  const auto consider = [&](Vec2 point) {
    if (const double gap = distance_squared(centre, point); gap < least) {
      least = gap;
      nearest = point;
    }
  };
  // A body that was put inside an obstacle may walk out of it.
  for (const Outline& obstacle : terrain.obstacles) {
    if (obstacle.floor == floor && !obstacle.contains(centre))
      consider(obstacle.nearest_to(centre));
  }
  for (int y = tile_of(centre.y - radius); y <= tile_of(centre.y + radius); ++y) {
    for (int x = tile_of(centre.x - radius); x <= tile_of(centre.x + radius); ++x) {
      if (!terrain.map.solid(x, y, floor)) continue;
      consider({std::clamp<double>(centre.x, x, x + 1), std::clamp<double>(centre.y, y, y + 1)});
    }
  }
  return nearest;
}

// Whether `point` is where two walls touch at a corner. From there, both sides are in reach.
bool in_pinch(const TileMap& map, Vec2 point, int floor) {
  const int x = tile_of(point.x);
  const int y = tile_of(point.y);
  return point.x == x && point.y == y &&
         ((map.solid(x, y, floor) && map.solid(x - 1, y - 1, floor)) ||
          (map.solid(x - 1, y, floor) && map.solid(x, y - 1, floor)));
}

// The nearest place where the body fits. A corner takes two pushes; in a gap narrower than the
// body, pushes never settle.
std::optional<Vec2> pushed_clear(const Terrain& terrain, Vec2 centre, int floor, double radius) {
  const TileMap& map = terrain.map;
  for (int push = 0; push < 4; ++push) {
    const auto point = contact(terrain, centre, floor, radius);
    if (!point) return centre;
    // Put exactly on a wall's edge, a body has no direction to be pushed in until it steps off.
    if (*point == centre) {
      if (!map.open_at(centre, floor) || in_pinch(map, centre, floor)) return std::nullopt;
      return centre;
    }
    centre = *point + normalised(centre - *point) * radius;
  }
  return std::nullopt;
}

int floor_after(const TileMap& map, Vec2 from, Vec2 to, int floor) {
  const int x = tile_of(to.x);
  const int y = tile_of(to.y);
  if (x == tile_of(from.x) && y == tile_of(from.y)) return floor;
  const Tile entered = map.tile(x, y, floor);
  // A wide flight of stairs can be crossed without going back and forth.
  if (entered == map.tile(tile_of(from.x), tile_of(from.y), floor)) return floor;
  if (entered == Tile::stairs_up) return floor + 1;
  return entered == Tile::stairs_down ? floor - 1 : map.landing_floor(to, floor);
}

}  // namespace

Ground slide(const Terrain& terrain, Ground from, Vec2 move, double radius) {
  // Steps shorter than the radius keep the centre out of walls at any speed.
  const int steps = 1 + static_cast<int>(length(move) / (radius * 0.9));
  const Vec2 step = move * (1.0 / steps);
  for (int taken = 0; taken < steps; ++taken) {
    const auto next = pushed_clear(terrain, from.at + step, from.floor, radius);
    // A body that was put partly into a wall could otherwise come out on its far side.
    if (!next || terrain.bars(from.at, *next, from.floor)) break;
    from.floor = floor_after(terrain.map, from.at, *next, from.floor);
    from.at = *next;
  }
  return from;
}

Ground walk(const Terrain& terrain, Ground from, const Input& input, Gait gait, TickRate rate) {
  from.facing = input.aim;
  if (input.move == Vec2{}) return from;
  return slide(terrain, from, normalised(input.move) * step_metres(input, gait, rate), gait.radius);
}

}  // namespace patina

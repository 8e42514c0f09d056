#include "common/movement.hpp"

#include <algorithm>
#include <optional>

namespace patina {
namespace {

// The nearest solid point that is closer than `radius`.
std::optional<Vec2> contact(const TileMap& map, Vec2 centre, int floor, double radius) {
  std::optional<Vec2> nearest;
  double least = radius * radius - 1e-12;
  for (int y = tile_of(centre.y - radius); y <= tile_of(centre.y + radius); ++y) {
    for (int x = tile_of(centre.x - radius); x <= tile_of(centre.x + radius); ++x) {
      if (!map.solid(x, y, floor)) continue;
      const Vec2 point{std::clamp<double>(centre.x, x, x + 1),
                       std::clamp<double>(centre.y, y, y + 1)};
      if (const double gap = distance_squared(centre, point); gap < least) {
        least = gap;
        nearest = point;
      }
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
std::optional<Vec2> pushed_clear(const TileMap& map, Vec2 centre, int floor, double radius) {
  for (int push = 0; push < 4; ++push) {
    const auto point = contact(map, centre, floor, radius);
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

}  // namespace

Ground walk(const TileMap& map, Ground from, const Input& input, Gait gait, TickRate rate) {
  from.facing = input.aim;
  if (input.move == Vec2{}) return from;

  // Steps shorter than the radius keep the centre out of walls at any speed.
  const double stride = gait.speed / rate.per_second;
  const int steps = 1 + static_cast<int>(stride / (gait.radius * 0.9));
  const Vec2 step = normalised(input.move) * (stride / steps);
  for (int taken = 0; taken < steps; ++taken) {
    const auto next = pushed_clear(map, from.at + step, from.floor, gait.radius);
    // A body that was put partly into a wall could otherwise come out on its far side.
    if (!next || !map.clear_between(from.at, *next, from.floor)) break;
    from.at = *next;
  }
  return from;
}

}  // namespace patina

#include "common/space/terrain.hpp"

#include <algorithm>

namespace patina {
namespace {

std::optional<Contact> sweep_disc(Vec2 offset, Vec2 move, double radius) {
  const double approach = -dot(offset, move);
  const double clearance = dot(offset, offset) - radius * radius;
  if (approach < 0 || move == Vec2{}) return std::nullopt;
  if (clearance <= 0) return Contact{0, normalised(offset != Vec2{} ? offset : move * -1)};
  const double discriminant = approach * approach - dot(move, move) * clearance;
  if (discriminant < 0) return std::nullopt;
  const double share = (approach - std::sqrt(discriminant)) / dot(move, move);
  if (share > 1) return std::nullopt;
  return Contact{share, normalised(offset + move * share)};
}

std::optional<Contact> sweep_box(Vec2 offset, Vec2 move, Vec2 half) {
  Contact entry{-1e300};
  double exit = 1e300;
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    if (move.*axis == 0) {
      if (std::abs(offset.*axis) >= half.*axis) return std::nullopt;
      continue;
    }
    const double side = move.*axis > 0 ? -1 : 1;
    const double near = (side * half.*axis - offset.*axis) / move.*axis;
    exit = std::min(exit, (-side * half.*axis - offset.*axis) / move.*axis);
    if (near > entry.share) {
      entry = {near};
      entry.normal.*axis = side;
    }
  }
  if (move == Vec2{} || entry.share >= exit || entry.share > 1 || exit <= 0) return std::nullopt;
  if (entry.share < 0 && dot(offset, move) > 0) return std::nullopt;
  entry.share = std::max(entry.share, 0.0);
  return entry;
}

}  // namespace

Outline Outline::of(EntityId id, const Ground& ground, Vec2 half, bool round) {
  // By 256ths of a turn, as a client knows the facing no better.
  constexpr int steps = 256;
  const int facing = (ground.facing.hundredths * steps + Angle::full_turn / 2) / Angle::full_turn;
  const bool sideways = (facing + steps / 8) / (steps / 4) % 2 == 1;
  return {id, ground.at, sideways && !round ? Vec2{half.y, half.x} : half, ground.floor, round};
}

bool Outline::contains(Vec2 point) const {
  if (round) return distance_squared(point, centre) < half.x * half.x;
  return std::abs(point.x - centre.x) < half.x && std::abs(point.y - centre.y) < half.y;
}

Vec2 Outline::nearest_to(Vec2 point) const {
  if (round) return contains(point) ? point : centre + normalised(point - centre) * half.x;
  return {std::clamp(point.x, centre.x - half.x, centre.x + half.x),
          std::clamp(point.y, centre.y - half.y, centre.y + half.y)};
}

std::optional<Contact> Outline::sweep(Vec2 from, Vec2 to, double radius) const {
  const auto contact = round ? sweep_disc(from - centre, to - from, half.x + radius)
                             : sweep_box(from - centre, to - from, half + Vec2{radius, radius});
  // Moving away from the middle of a long box can still be a way through its end.
  return contact || radius == 0 ? contact : sweep(from, to);
}

std::optional<Contact> Terrain::first_contact(Vec2 from, Vec2 to, int floor, EntityId except,
                                              Height height) const {
  std::optional<Contact> first = map.first_wall(from, to, floor, height);
  for (const Outline& obstacle : obstacles) {
    if (obstacle.floor != floor || obstacle.contains(from)) continue;
    if (except != EntityId::none && obstacle.id == except) continue;
    const auto contact = obstacle.sweep(from, to);
    if (contact && (!first || contact->share < first->share)) first = contact;
  }
  return first;
}

}  // namespace patina

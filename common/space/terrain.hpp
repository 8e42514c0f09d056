// What stands in the way: the map's walls, and solid things such as furniture and closed doors.
#pragma once

#include <optional>
#include <span>

#include "common/location.hpp"
#include "common/space/tile_map.hpp"

namespace patina {

// An entity's shape on its floor: a disc, or a box along the axes.
struct Outline {
  EntityId id{};
  Vec2 centre{};
  Vec2 half{};  // A disc's radius is `half.x`.
  int floor = 0;
  bool round = false;

  // A box turns with its entity, by quarters.
  static Outline of(EntityId id, const Ground& ground, Vec2 half, bool round);

  // Its edge is outside it.
  [[nodiscard]] bool contains(Vec2 point) const;
  // A point inside it is its own nearest.
  [[nodiscard]] Vec2 nearest_to(Vec2 point) const;
  // Where a disc of this radius that moves along the line first touches it. One that already does
  // touches it at once, unless it is moving away.
  [[nodiscard]] std::optional<Contact> sweep(Vec2 from, Vec2 to, double radius = 0) const;
};

struct Terrain {
  const TileMap& map;
  std::span<const Outline> obstacles{};  // Those that are near enough to matter.

  // An obstacle that the line starts in is not in its way, and neither is `except`.
  [[nodiscard]] std::optional<Contact> first_contact(Vec2 from, Vec2 to, int floor,
                                                     EntityId except = {},
                                                     Height height = Height::eyes) const;
  // The same for something that moves on the ground, which low walls stop too.
  [[nodiscard]] bool bars(Vec2 from, Vec2 to, int floor) const {
    return first_contact(from, to, floor, {}, Height::feet).has_value();
  }
};

}  // namespace patina

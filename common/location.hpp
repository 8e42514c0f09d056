// Where an entity is. Two places at once, or none, cannot be represented.
#pragma once

#include <cstdint>
#include <variant>

#include "common/geometry.hpp"
#include "common/ids.hpp"

namespace patina {

// A place in an inventory, from 0. In a grid it is the top left cell that the item covers.
using Slot = std::uint16_t;

struct Ground {
  Vec2 at{};
  int floor = 0;
  Angle facing{};

  friend bool operator==(const Ground&, const Ground&) = default;
};

struct Held {
  EntityId holder = EntityId::none;
  Slot slot = 0;

  friend bool operator==(const Held&, const Held&) = default;
};
struct Stored : Held {};
// An equipped item keeps its slot.
struct Equipped : Held {};

using Location = std::variant<Ground, Stored, Equipped>;

// The holder and slot, or null on the ground.
inline const Held* held(const Location& location) {
  if (const auto* stored = std::get_if<Stored>(&location)) return stored;
  return std::get_if<Equipped>(&location);
}

inline EntityId holder_of(const Location& location) {
  const Held* place = held(location);
  return place != nullptr ? place->holder : EntityId::none;
}

}  // namespace patina

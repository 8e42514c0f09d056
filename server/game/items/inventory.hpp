// What can be carried, and what has room for it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/game/space/space.hpp"

namespace patina {

// A part of every type that can be carried.
struct Item {
  Footprint footprint{};
  std::string carry_group{};
  int carry_limit = 0;  // How many of that group one inventory takes. 0 without a group.
};

// The part of a type that has an inventory.
struct Capacity {
  static constexpr int max_grid_side = 64;
  // Of containers in containers.
  static constexpr int max_depth = 8;

  int slots = 0;
  int columns = 0;  // With a grid, each slot is a cell and an item covers its footprint. Else 0.
  bool hands = false;
};

// An index of the Places that name this entity as their holder.
struct Inventory {
  std::vector<EntityId> items{};  // By slot.
  EntityId equipped{};
  std::vector<std::uint64_t> covered{};  // For each row of a grid, a bit for each cell in use.

  static Fields fields() { return {}; }
};

// By slot. Valid until an item next moves.
std::span<const EntityId> carried_by(const Scope& scope, EntityId holder);
// These give EntityId::none if there is none.
EntityId equipped_by(const Scope& scope, EntityId holder);
EntityId item_in_slot(const Scope& scope, EntityId holder, Slot slot);
// The item must be held.
Held holding_of(const Scope& scope, EntityId item);

// In these, `without` is an item to count as gone.
bool fits(const Scope& scope, Held place, const Item& item, EntityId without = {});
// If the item would exceed its carry group, the first of that group in the inventory.
EntityId carry_rival(const Scope& scope, EntityId holder, const Item& item, EntityId without = {});
// The slot that would take the item: the preferred one if it can, else the first.
std::optional<Slot> room_for(const Scope& scope, Held preferred, const Item& item,
                             EntityId without = {});

}  // namespace patina

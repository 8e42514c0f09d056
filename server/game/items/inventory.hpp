// What can be carried, and what has room for it.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/items/compartment.hpp"
#include "common/location.hpp"
#include "proto/catalog.hpp"
#include "server/game/space/space.hpp"

namespace patina {

// A part of every type that can be carried.
struct Item {
  Footprint footprint{};
  std::string carry_group{};
  int carry_limit = 0;  // How many of that group one inventory takes. 0 without a group.
  ItemTraits traits{};
};

// The part of a type that holds items: in an inventory, in containers, or as gear.
struct Capacity {
  static constexpr int max_grid_side = Compartment::max_grid_side;
  // Of containers in containers.
  static constexpr int max_depth = 8;

  int slots = 0;    // Of its `inventory`.
  int columns = 0;  // With a grid, each slot is a cell and an item covers its footprint. Else 0.
  bool hands = false;
  std::vector<Compartment> compartments{};  // By slot. Stashes come last.
  bool has_gear = false;                    // Among those.
  bool has_carry_capacity = false;          // That stat limits the weight of all that it holds.
  // It has only an `inventory`, and no item in the game stacks or has weight.
  bool is_plain = true;
};

// An index of the Places that name this entity as their holder.
struct Inventory {
  std::vector<EntityId> items{};  // By slot.
  EntityId equipped{};
  std::vector<std::uint64_t> covered{};  // For each row of each grid, a bit for each cell in use.
  std::vector<Milligrams> loads{};       // Of each compartment. Empty until anything has weight.
  std::vector<Slot> slots{};  // Those of the items, so that a search need not look at each.

  // How many of its items are in slots below this one.
  [[nodiscard]] std::ptrdiff_t count_below(int slot) const {
    return std::ranges::lower_bound(slots, slot) - slots.begin();
  }

  static Fields fields() { return {}; }
};

// On a stack of more than one. Only a Transaction changes it.
struct Quantity {
  int count = 1;
  int booked = 1;  // How many of them the totals have counted.

  static Fields fields() {
    return {field<&Quantity::count>(201, "quantity")
                .within({1, ItemTraits::max_stack})
                .in_stacks(Stacking::own)};
  }
};

// On an item that lies on its side in a grid.
struct Rotated {
  bool rotated = true;

  static Fields fields() {
    return {field<&Rotated::rotated>(202, "is_rotated").in_stacks(Stacking::own)};
  }
};

int quantity_of(const Scope& scope, EntityId item);

// By slot, with what it wears and what is attached. These are valid until an item next moves.
std::span<const EntityId> carried_by(const Scope& scope, EntityId holder);
std::span<const EntityId> items_in(const Scope& scope, EntityId holder,
                                   const Compartment& compartment);
// As `carried_by`, without its stashes.
std::span<const EntityId> belongings_of(const Scope& scope, EntityId holder);
// What is in its containers, and in those of all that it carries or wears. It has no gear, and
// nothing of a stash.
std::vector<EntityId> stored_within(const Scope& scope, EntityId holder);

// These give EntityId::none if there is none.
EntityId equipped_by(const Scope& scope, EntityId holder);
EntityId item_in_slot(const Scope& scope, EntityId holder, Slot slot);

// The item must be held.
Held holding_of(const Scope& scope, EntityId item);
// Its outermost holder, or itself.
EntityId root_holder_of(const Scope& scope, EntityId id);

// These give null if there is none.
const Compartment* compartment_at(const Scope& scope, const Location& location);
const Compartment* compartment_of(const Scope& scope, EntityId item);
// The holder's that has the item at any depth.
const Compartment* compartment_around(const Scope& scope, EntityId item, EntityId holder);

// In these, `without` is an item to count as gone. None of them looks at weight.
bool fits(const Scope& scope, Held place, const Item& item, EntityId without = {},
          bool rotated = false);
// If the item would exceed its carry group, the first of that group in the inventory.
EntityId carry_rival(const Scope& scope, EntityId holder, const Item& item, EntityId without = {});
// The slot of the `inventory` that would take the item: the preferred one if it can, else the
// first.
std::optional<Slot> room_for(const Scope& scope, Held preferred, const Item& item,
                             EntityId without = {});
// The first slot of the compartment that would take it, and whether it must be rotated there.
std::optional<std::pair<Slot, bool>> room_in(const Scope& scope, EntityId holder,
                                             const Compartment& compartment, const Item& item,
                                             EntityId without = {});

}  // namespace patina

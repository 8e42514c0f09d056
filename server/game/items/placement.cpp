#include "server/game/items/placement.hpp"

#include <algorithm>

#include "server/game/items/grids.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/items/weight.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

int depth_within(const World& world, EntityId container) {
  int deepest = 0;
  for (const EntityId item : carried_by(world, container)) {
    deepest = std::max(deepest, 1 + depth_within(world, item));
  }
  return deepest;
}

// Counts a held item's cells and weight as in use or as free.
void count_in(World& world, EntityId item, bool in_use) {
  const Held held_at = holding_of(world, item);
  const Capacity& capacity = *world.part<Capacity>(held_at.holder);
  if (!capacity.is_plain) add_load(world, held_at, weight_of(world, item) * (in_use ? 1 : -1));

  const Compartment& grid = *compartment_at(capacity.compartments, held_at.slot);
  if (grid.columns == 0) return;
  auto& inventory = world.write<Inventory>(held_at.holder);
  Occupancy cells = occupancy_of(capacity, grid, inventory);
  const Slot cell = cell_of(grid, held_at.slot);
  in_use ? cells.cover(cell, footprint_of(world, item))
         : cells.uncover(cell, footprint_of(world, item));
  const std::size_t first = first_row_of(capacity, grid);
  inventory.covered.resize(std::max(inventory.covered.size(), first + cells.rows().size()));
  std::ranges::copy(cells.rows(), std::span(inventory.covered).subspan(first).begin());
}

void note_compartment(World& world, const Move& move) {
  const Compartment* compartment = compartment_at(world, move.to);
  const auto [width, height] = world.part<Item>(move.item)->footprint;
  if (move.rotated && width != height && compartment != nullptr && compartment->columns > 0) {
    world.write<Rotated>(move.item);
  } else {
    world.remove<Rotated>(move.item);
  }
  if (compartment != nullptr && !compartment->name.empty()) {
    world.write<InCompartment>(move.item) = {compartment->name, compartment->first};
  } else {
    world.remove<InCompartment>(move.item);
  }
}

}  // namespace

Move present_place(const World& world, EntityId item) {
  return {item, world.get<Place>(item).location, false, world.has<Rotated>(item)};
}

Result<> check_nesting(const World& world, EntityId item, EntityId holder) {
  int depth = depth_within(world, item);
  for (; holder != EntityId::none; holder = holder_of(world.get<Place>(holder).location)) {
    if (holder == item) return fail("{} cannot be put inside itself", label_of(world, item));
    ++depth;
  }
  if (depth <= Capacity::max_depth) return {};
  return fail("containers nest at most {} deep", Capacity::max_depth);
}

Result<> check_fit(const World& world, const Move& move) {
  const Held* to = held(move.to);
  if (to == nullptr) return check_ground(world.resource<TileMap>(), std::get<Ground>(move.to));

  const Item& item = *world.part<Item>(move.item);
  if (!fits(world, *to, item, move.item, move.rotated)) {
    const Compartment* compartment = compartment_at(world, move.to);
    if (compartment != nullptr && !compartment->takes(item.traits))
      return fail("{} does not go there", label_of(world, move.item));
    return fail("there is no room there for {}", label_of(world, move.item));
  }
  if (carry_rival(world, to->holder, item, move.item) != EntityId::none) {
    return fail("{} can carry only {} of the group '{}'", label_of(world, to->holder),
                item.carry_limit, item.carry_group);
  }
  if (std::holds_alternative<Equipped>(move.to)) {
    const Capacity& capacity = *world.part<Capacity>(to->holder);
    const EntityId in_hands = equipped_by(world, to->holder);
    if (!capacity.hands || to->slot >= capacity.slots ||
        (in_hands != EntityId::none && in_hands != move.item)) {
      return fail("{} has no free hands", label_of(world, to->holder));
    }
  }
  return check_nesting(world, move.item, to->holder);
}

Result<> check_limits(const World& world, const Move& move) {
  if (world.part<Item>(move.item)->traits.is_stash) return fail("a stash cannot be moved");
  const Held* to = held(move.to);
  if (to == nullptr || world.part<Capacity>(to->holder)->is_plain) return {};
  if (compartment_at(world, move.to)->is_gear() && quantity_of(world, move.item) > 1)
    return fail("only one {} goes there", label_of(world, move.item));
  if (weight_of(world, move.item) > weight_allowed(world, *to, move.item))
    return fail("{} is too heavy", label_of(world, move.item));
  return {};
}

void unlink(World& world, EntityId item) {
  const auto* present = world.find<Place>(item);
  if (present == nullptr || held(present->location) == nullptr) return;
  count_in(world, item, false);
  auto& inventory = world.write<Inventory>(holder_of(present->location));
  const std::ptrdiff_t at = inventory.count_below(held(present->location)->slot);
  const auto listed = inventory.items.begin() + at;
  PATINA_ASSERT(listed != inventory.items.end() && *listed == item);
  inventory.items.erase(listed);
  inventory.slots.erase(inventory.slots.begin() + at);
  if (inventory.equipped == item) inventory.equipped = EntityId::none;
}

void place(World& world, const Move& move) {
  unlink(world, move.item);
  relocate(world, move.item, move.to);
  note_compartment(world, move);
  const Held* to = held(move.to);
  if (to == nullptr) return;
  auto& inventory = world.write<Inventory>(to->holder);
  const std::ptrdiff_t at = inventory.count_below(to->slot);
  inventory.items.insert(inventory.items.begin() + at, move.item);
  inventory.slots.insert(inventory.slots.begin() + at, to->slot);
  if (std::holds_alternative<Equipped>(move.to)) inventory.equipped = move.item;
  count_in(world, move.item, true);
}

void write_quantity(World& world, EntityId item, int count) {
  if (const Held* in = held(world.get<Place>(item).location))
    add_load(world, *in,
             world.part<Item>(item)->traits.weight * (count - quantity_of(world, item)));
  if (count == 1) return world.remove<Quantity>(item);
  world.write<Quantity>(item) = {count, count};
}

void announce(World& world, const Move& move, const Location& from) {
  for (const ItemEvent& event : events_of(move, from)) world.raise(event);
  for (const ItemEvent& event : gear_events_of(world, move, from)) world.raise(event);
}

}  // namespace patina

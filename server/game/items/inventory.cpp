#include "server/game/items/inventory.hpp"

#include <algorithm>

#include "server/game/items/grids.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

Occupancy occupancy_without(const Scope& scope, EntityId holder, const Compartment& grid,
                            EntityId without) {
  const auto* inventory = scope.find<Inventory>(holder);
  if (inventory == nullptr) return Occupancy(grid);
  Occupancy cells = occupancy_of(*scope.part<Capacity>(holder), grid, *inventory);
  const auto* place = scope.find<Place>(without);
  if (place != nullptr && holder_of(place->location) == holder &&
      grid.has(held(place->location)->slot)) {
    cells.uncover(cell_of(grid, held(place->location)->slot), footprint_of(scope, without));
  }
  return cells;
}

// Those in the slots from `first` up to `end`.
std::span<const EntityId> items_between(const Scope& scope, EntityId holder, int first, int end) {
  const auto* inventory = scope.find<Inventory>(holder);
  if (inventory == nullptr) return {};
  const auto items = inventory->items.begin();
  return {items + inventory->count_below(first), items + inventory->count_below(end)};
}

void add_stored(const Scope& scope, EntityId holder, std::vector<EntityId>& found) {
  const std::span<const EntityId> items = belongings_of(scope, holder);
  for (const EntityId item : items) {
    if (!compartment_of(scope, item)->is_gear()) found.push_back(item);
  }
  for (const EntityId item : items) add_stored(scope, item, found);
}

}  // namespace

int quantity_of(const Scope& scope, EntityId item) {
  const auto* quantity = scope.find<Quantity>(item);
  return quantity != nullptr ? quantity->count : 1;
}

std::span<const EntityId> carried_by(const Scope& scope, EntityId holder) {
  const auto* inventory = scope.find<Inventory>(holder);
  return inventory != nullptr ? inventory->items : std::span<const EntityId>();
}

std::span<const EntityId> items_in(const Scope& scope, EntityId holder,
                                   const Compartment& compartment) {
  return items_between(scope, holder, compartment.first, compartment.first + compartment.slots);
}

std::span<const EntityId> belongings_of(const Scope& scope, EntityId holder) {
  std::span<const EntityId> items = carried_by(scope, holder);
  while (!items.empty() && scope.part<Item>(items.back())->traits.is_stash)
    items = items.first(items.size() - 1);
  return items;
}

std::vector<EntityId> stored_within(const Scope& scope, EntityId holder) {
  std::vector<EntityId> found;
  add_stored(scope, holder, found);
  return found;
}

EntityId equipped_by(const Scope& scope, EntityId holder) {
  const auto* inventory = scope.find<Inventory>(holder);
  return inventory != nullptr ? inventory->equipped : EntityId::none;
}

EntityId item_in_slot(const Scope& scope, EntityId holder, Slot slot) {
  const std::span<const EntityId> there = items_between(scope, holder, slot, slot + 1);
  return there.empty() ? EntityId::none : there.front();
}

Held holding_of(const Scope& scope, EntityId item) {
  const Held* place = held(scope.get<Place>(item).location);
  PATINA_ASSERT(place != nullptr);
  return *place;
}

EntityId root_holder_of(const Scope& scope, EntityId id) {
  while (const Held* place = held(scope.get<Place>(id).location)) id = place->holder;
  return id;
}

const Compartment* compartment_at(const Scope& scope, const Location& location) {
  const Held* place = held(location);
  const auto* capacity = place != nullptr ? scope.part<Capacity>(place->holder) : nullptr;
  return capacity != nullptr ? compartment_at(capacity->compartments, place->slot) : nullptr;
}

const Compartment* compartment_of(const Scope& scope, EntityId item) {
  return compartment_at(scope, scope.get<Place>(item).location);
}

const Compartment* compartment_around(const Scope& scope, EntityId item, EntityId holder) {
  while (const Held* place = held(scope.get<Place>(item).location)) {
    if (place->holder == holder) return compartment_of(scope, item);
    item = place->holder;
  }
  return nullptr;
}

bool fits(const Scope& scope, Held place, const Item& item, EntityId without, bool rotated) {
  const Compartment* compartment = compartment_at(scope, Stored{place});
  if (compartment == nullptr || !compartment->takes(item.traits)) return false;
  if (compartment->columns > 0) {
    return occupancy_without(scope, place.holder, *compartment, without)
        .is_free(cell_of(*compartment, place.slot), item.footprint.turned(rotated));
  }
  const EntityId tenant = item_in_slot(scope, place.holder, place.slot);
  return tenant == EntityId::none || tenant == without;
}

EntityId carry_rival(const Scope& scope, EntityId holder, const Item& item, EntityId without) {
  const auto* capacity = scope.part<Capacity>(holder);
  if (capacity == nullptr || !capacity->hands) return EntityId::none;
  if (item.carry_limit == 0) return EntityId::none;
  EntityId first = EntityId::none;
  int count = 0;
  for (const EntityId other : carried_by(scope, holder)) {
    if (other == without || scope.part<Item>(other)->carry_group != item.carry_group) continue;
    if (count++ == 0) first = other;
  }
  return count >= item.carry_limit ? first : EntityId::none;
}

std::optional<Slot> room_for(const Scope& scope, Held preferred, const Item& item,
                             EntityId without) {
  const auto* capacity = scope.part<Capacity>(preferred.holder);
  if (capacity == nullptr ||
      carry_rival(scope, preferred.holder, item, without) != EntityId::none) {
    return std::nullopt;
  }
  if (preferred.slot < capacity->slots && fits(scope, preferred, item, without))
    return preferred.slot;
  const auto room = room_in(scope, preferred.holder, capacity->compartments.front(), item, without);
  return room && !room->second ? std::optional(room->first) : std::nullopt;
}

std::optional<std::pair<Slot, bool>> room_in(const Scope& scope, EntityId holder,
                                             const Compartment& compartment, const Item& item,
                                             EntityId without) {
  if (!compartment.takes(item.traits)) return std::nullopt;
  if (compartment.columns > 0) {
    auto room = occupancy_without(scope, holder, compartment, without)
                    .first_free_either_way(item.footprint);
    if (room) room->first = static_cast<Slot>(room->first + compartment.first);
    return room;
  }
  Slot slot = compartment.first;
  if (const auto* inventory = scope.find<Inventory>(holder)) {
    const std::vector<Slot>& taken = inventory->slots;
    auto at = static_cast<std::size_t>(inventory->count_below(slot));
    for (; at < taken.size() && taken[at] == slot && compartment.has(slot); ++at, ++slot) {
      if (inventory->items[at] == without) break;
    }
  }
  return compartment.has(slot) ? std::optional(std::pair{slot, false}) : std::nullopt;
}

}  // namespace patina

#include "server/game/items/inventory.hpp"

#include "server/game/items/occupancy.hpp"

namespace patina {
namespace {

Occupancy occupancy_of(const Scope& scope, EntityId holder, const Capacity& grid,
                       EntityId without) {
  const auto* inventory = scope.find<Inventory>(holder);
  if (inventory == nullptr) return Occupancy(grid);
  Occupancy cells(grid, inventory->covered);
  const auto* place = scope.find<Place>(without);
  if (place != nullptr && holder_of(place->location) == holder)
    cells.uncover(held(place->location)->slot, scope.part<Item>(without)->footprint);
  return cells;
}

}  // namespace

std::span<const EntityId> carried_by(const Scope& scope, EntityId holder) {
  const auto* inventory = scope.find<Inventory>(holder);
  return inventory != nullptr ? inventory->items : std::span<const EntityId>();
}

EntityId equipped_by(const Scope& scope, EntityId holder) {
  const auto* inventory = scope.find<Inventory>(holder);
  return inventory != nullptr ? inventory->equipped : EntityId::none;
}

EntityId item_in_slot(const Scope& scope, EntityId holder, Slot slot) {
  const std::span<const EntityId> items = carried_by(scope, holder);
  const auto slot_of = [&](EntityId item) { return holding_of(scope, item).slot; };
  const auto found = std::ranges::lower_bound(items, slot, {}, slot_of);
  return found != items.end() && slot_of(*found) == slot ? *found : EntityId::none;
}

Held holding_of(const Scope& scope, EntityId item) {
  const Held* place = held(scope.get<Place>(item).location);
  PATINA_ASSERT(place != nullptr);
  return *place;
}

bool fits(const Scope& scope, Held place, const Item& item, EntityId without) {
  const auto* capacity = scope.part<Capacity>(place.holder);
  if (capacity == nullptr || place.slot >= capacity->slots) return false;
  if (capacity->columns > 0)
    return occupancy_of(scope, place.holder, *capacity, without)
        .is_free(place.slot, item.footprint);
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
  if (fits(scope, preferred, item, without)) return preferred.slot;
  if (capacity->columns > 0)
    return occupancy_of(scope, preferred.holder, *capacity, without).first_free(item.footprint);
  for (Slot slot = 0; slot < static_cast<Slot>(capacity->slots); ++slot) {
    if (fits(scope, {preferred.holder, slot}, item, without)) return slot;
  }
  return std::nullopt;
}

}  // namespace patina

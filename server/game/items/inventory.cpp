#include "server/game/items/inventory.hpp"

namespace patina {
namespace {

// Whether two runs of cells along one axis share a cell.
bool overlap(int first, int first_length, int second, int second_length) {
  return first < second + second_length && second < first + first_length;
}

bool fits_grid(const Scope& scope, Held place, const Capacity& grid, Footprint size,
               EntityId without) {
  const int column = place.slot % grid.columns;
  const int row = place.slot / grid.columns;
  if (column + size.width > grid.columns || row + size.height > grid.slots / grid.columns) {
    return false;
  }
  return std::ranges::none_of(carried_by(scope, place.holder), [&](EntityId other) {
    const Slot slot = holding_of(scope, other).slot;
    const Footprint taken = scope.part<Item>(other)->footprint;
    return other != without && overlap(column, size.width, slot % grid.columns, taken.width) &&
           overlap(row, size.height, slot / grid.columns, taken.height);
  });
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
  for (const EntityId item : carried_by(scope, holder)) {
    if (holding_of(scope, item).slot == slot) return item;
  }
  return EntityId::none;
}

Held holding_of(const Scope& scope, EntityId item) {
  const Held* place = held(scope.get<Place>(item).location);
  PATINA_ASSERT(place != nullptr);
  return *place;
}

bool fits(const Scope& scope, Held place, const Item& item, EntityId without) {
  const auto* capacity = scope.part<Capacity>(place.holder);
  if (capacity == nullptr || place.slot >= capacity->slots) return false;
  if (capacity->columns > 0) return fits_grid(scope, place, *capacity, item.footprint, without);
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
  for (Slot slot = 0; slot < static_cast<Slot>(capacity->slots); ++slot) {
    if (fits(scope, {preferred.holder, slot}, item, without)) return slot;
  }
  return std::nullopt;
}

}  // namespace patina

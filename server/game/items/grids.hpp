// Where a holder's record of covered cells has each of its grids.
#pragma once

#include "common/items/occupancy.hpp"
#include "server/game/items/inventory.hpp"

namespace patina {

inline std::size_t first_row_of(const Capacity& capacity, const Compartment& grid) {
  int rows = 0;
  for (const Compartment* before = capacity.compartments.data(); before != &grid; ++before)
    rows += before->rows();
  return static_cast<std::size_t>(rows);
}

inline Occupancy occupancy_of(const Capacity& capacity, const Compartment& grid,
                              const Inventory& inventory) {
  const std::span<const std::uint64_t> rows = inventory.covered;
  return Occupancy(grid, rows.subspan(std::min(first_row_of(capacity, grid), rows.size())));
}

inline Slot cell_of(const Compartment& compartment, Slot slot) {
  return static_cast<Slot>(slot - compartment.first);
}

// As it lies now.
inline Footprint footprint_of(const Scope& scope, EntityId item) {
  return scope.part<Item>(item)->footprint.turned(scope.has<Rotated>(item));
}

}  // namespace patina

#include "common/items/occupancy.hpp"

#include <algorithm>
#include <bit>

namespace patina {
namespace {

static_assert(Compartment::max_grid_side == 64, "a row is one word");

// Of 1 to 64.
std::uint64_t lowest_bits(int count) {
  return ~std::uint64_t{0} >> static_cast<unsigned>(Compartment::max_grid_side - count);
}

}  // namespace

Occupancy::Occupancy(const Compartment& grid, std::span<const std::uint64_t> rows)
    : columns_(grid.columns), row_count_(static_cast<std::size_t>(grid.slots / grid.columns)) {
  std::ranges::copy(rows.first(std::min(rows.size(), row_count_)), rows_.begin());
}

std::uint64_t Occupancy::columns_of(Slot slot, Footprint size) const {
  return lowest_bits(size.width) << static_cast<unsigned>(slot % columns_);
}

std::size_t Occupancy::end_row_of(Slot slot, Footprint size) const {
  return std::min(row_of(slot) + static_cast<std::size_t>(size.height), row_count_);
}

std::uint64_t Occupancy::used_beside(Slot slot, Footprint size) const {
  std::uint64_t used = 0;
  for (std::size_t row = row_of(slot); row < end_row_of(slot, size); ++row) used |= rows_[row];
  return used;
}

bool Occupancy::is_free(Slot slot, Footprint size) const {
  return slot % columns_ + size.width <= columns_ &&
         row_of(slot) + static_cast<std::size_t>(size.height) <= row_count_ &&
         (used_beside(slot, size) & columns_of(slot, size)) == 0;
}

std::optional<Slot> Occupancy::first_free(Footprint size) const {
  for (int row = 0; row + size.height <= static_cast<int>(row_count_); ++row) {
    const auto first = static_cast<Slot>(row * columns_);
    // The columns from which so many in a row are free.
    std::uint64_t starts = ~used_beside(first, size) & lowest_bits(columns_);
    for (int width = 1; width < size.width && starts != 0; ++width) starts &= starts >> 1U;
    if (starts != 0) return static_cast<Slot>(first + std::countr_zero(starts));
  }
  return std::nullopt;
}

std::optional<std::pair<Slot, bool>> Occupancy::first_free_either_way(Footprint size) const {
  for (const bool rotated : {false, true}) {
    if (const auto slot = first_free(size.turned(rotated))) return std::pair{*slot, rotated};
  }
  return std::nullopt;
}

void Occupancy::cover(Slot slot, Footprint size) {
  for (std::size_t row = row_of(slot); row < end_row_of(slot, size); ++row)
    rows_[row] |= columns_of(slot, size);
}

void Occupancy::uncover(Slot slot, Footprint size) {
  for (std::size_t row = row_of(slot); row < end_row_of(slot, size); ++row)
    rows_[row] &= ~columns_of(slot, size);
}

}  // namespace patina

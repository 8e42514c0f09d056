// Which cells of a container's grid are in use. Every question costs at most one look at each row,
// however many items there are.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "common/items/compartment.hpp"

namespace patina {

// Slots count from the grid's first.
class Occupancy {
 public:
  // `rows` are as `rows()` gave them, or none for an empty grid.
  explicit Occupancy(const Compartment& grid, std::span<const std::uint64_t> rows = {});

  // Whether the footprint, with its corner in that slot, is inside the grid and covers nothing.
  [[nodiscard]] bool is_free(Slot slot, Footprint size) const;
  // The lowest slot for which that holds.
  [[nodiscard]] std::optional<Slot> first_free(Footprint size) const;
  // The same or, if only that fits, on its side. Gives the slot, and whether it is rotated.
  [[nodiscard]] std::optional<std::pair<Slot, bool>> first_free_either_way(Footprint size) const;

  void cover(Slot slot, Footprint size);
  void uncover(Slot slot, Footprint size);

  // A bit for each column.
  [[nodiscard]] std::span<const std::uint64_t> rows() const { return {rows_.data(), row_count_}; }

 private:
  // The footprint's columns, as bits.
  [[nodiscard]] std::uint64_t columns_of(Slot slot, Footprint size) const;
  [[nodiscard]] std::size_t row_of(Slot slot) const {
    return static_cast<std::size_t>(slot / columns_);
  }
  // Of the footprint, and inside the grid.
  [[nodiscard]] std::size_t end_row_of(Slot slot, Footprint size) const;
  // The columns that are in use in any of the footprint's rows.
  [[nodiscard]] std::uint64_t used_beside(Slot slot, Footprint size) const;

  int columns_;
  std::size_t row_count_;
  std::array<std::uint64_t, Compartment::max_grid_side> rows_{};
};

}  // namespace patina

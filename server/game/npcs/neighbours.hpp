// Finds which of many points may be near each other, with bounded work for each point. The result
// follows from the points and their order alone.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "common/location.hpp"

namespace patina {

// It keeps its memory from one use to the next.
class NeighbourGrid {
 public:
  // Of each of the nine cells around a point, no more than this many are its neighbours.
  static constexpr std::uint32_t max_per_cell = 6;

  // A point that has others in the cells around it.
  struct Neighbourhood {
    std::uint32_t point = 0;
    std::uint32_t population = 0;  // Of those cells, with the point itself.
    std::uint32_t cell = 0;
    std::uint32_t rank = 0;  // Within its cell.
  };

  // Points that are up to `metres` apart on one floor are in cells that touch. They are numbered
  // by their places in the list.
  void build(std::span<const Ground> points, double metres);

  [[nodiscard]] std::span<const Neighbourhood> neighbourhoods() const { return neighbourhoods_; }

  // Calls `visit(other)`. In a fuller cell, each point has a sample of its own.
  template <class Visit>
  void each_neighbour(const Neighbourhood& around, const Visit& visit) const {
    for (const auto [first, end] : cells_[around.cell].rows) {
      for (std::uint32_t number = first; number < end; ++number) {
        const Cell& cell = cells_[number];
        for (std::uint32_t step = 0; step < std::min(cell.count, max_per_cell); ++step) {
          const std::uint32_t other = point_at(cell.first + (around.rank + step) % cell.count);
          if (other != around.point) visit(other);
        }
      }
    }
  }

 private:
  static constexpr unsigned point_bits = 24;

  struct Cell {
    struct Range {
      std::uint32_t first = 0;
      std::uint32_t end = 0;
    };

    std::uint64_t key = 0;
    std::uint32_t first = 0;  // In `sorted_`.
    std::uint32_t count = 0;
    std::array<Range, 3> rows{};  // The cells around it, and itself.
  };

  [[nodiscard]] std::uint32_t point_at(std::uint32_t place) const {
    return static_cast<std::uint32_t>(sorted_[place] & ((1U << point_bits) - 1));
  }
  void link_cells();

  std::vector<std::uint64_t> sorted_;  // Each is a cell's key, and a point in the low bits.
  std::vector<Cell> cells_;            // Those that have a point, by rising key.
  std::vector<Neighbourhood> neighbourhoods_;
};

}  // namespace patina

// An index of what is on the ground, by area. All floors share it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "common/ids.hpp"
#include "common/prefetch.hpp"
#include "common/tile_map.hpp"

namespace patina {

// A tile's column and row.
struct Spot {
  std::int16_t x = 0;
  std::int16_t y = 0;

  friend bool operator==(Spot, Spot) = default;
};

inline Spot spot_of(Vec2 at) {
  return {static_cast<std::int16_t>(tile_of(at.x)), static_cast<std::int16_t>(tile_of(at.y))};
}

class Grid {
 public:
  static constexpr int cell_side = 8;

  struct Entry {
    EntityId id{};
    Spot spot{};
  };

  // The map's far edges are places too, so there is one more column and row of tiles.
  explicit Grid(MapSize size = {})
      : columns_(size.width / cell_side + 1),
        rows_(size.height / cell_side + 1),
        cells_(static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows_)) {}

  void add(EntityId id, Spot spot) { cell(spot).push_back({id, spot}); }
  void remove(EntityId id, Spot spot);
  void move(EntityId id, Spot from, Spot to);

  // Calls `visit(corner, entries)` for each cell that has a tile up to `reach` from `centre` along
  // both axes. The order of the entries depends on history.
  template <class Visit>
  void each_cell(Spot centre, int reach, const Visit& visit) const {
    const int last_column = std::min((centre.x + reach) / cell_side, columns_ - 1);
    const int last_row = std::min((centre.y + reach) / cell_side, rows_ - 1);
    for (int row = std::max(centre.y - reach, 0) / cell_side; row <= last_row; ++row) {
      for (int column = std::max(centre.x - reach, 0) / cell_side; column <= last_column;
           ++column) {
        visit(Spot{static_cast<std::int16_t>(column * cell_side),
                   static_cast<std::int16_t>(row * cell_side)},
              cells_[number(column, row)]);
      }
    }
  }

  // Calls `visit(id)` for all that is within `metres` of `centre`, and for some that is farther.
  template <class Visit>
  void each_near(Vec2 centre, double metres, const Visit& visit) const {
    const Spot middle = spot_of(centre);
    const int reach = static_cast<int>(std::ceil(metres));
    if (reach >= cell_side / 2) {
      each_cell(middle, reach,
                [](Spot, const std::vector<Entry>& entries) { prefetch(entries.data()); });
    }
    each_cell(middle, reach, [&](Spot, const std::vector<Entry>& entries) {
      for (const auto& [id, spot] : entries) {
        // One test and not two, as a processor cannot foresee either.
        if (std::max(std::abs(spot.x - middle.x), std::abs(spot.y - middle.y)) <= reach) visit(id);
      }
    });
  }

  // The two steps of `each_prefetched`, for a short search from this spot.
  void prefetch_cell(Spot spot) const {
    each_cell(spot, 0, [](Spot, const std::vector<Entry>& entries) { prefetch(&entries); });
  }
  void prefetch_entries(Spot spot) const {
    each_cell(spot, 0, [](Spot, const std::vector<Entry>& entries) { prefetch(entries); });
  }

 private:
  [[nodiscard]] std::size_t number(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns_) +
           static_cast<std::size_t>(column);
  }
  std::vector<Entry>& cell(Spot spot) {
    return cells_[number(spot.x / cell_side, spot.y / cell_side)];
  }
  Entry& entry(EntityId id, Spot spot);

  int columns_;
  int rows_;
  std::vector<std::vector<Entry>> cells_;
};

}  // namespace patina

// An index of what is on the ground, by area. All floors share it. A cell that holds many is also
// indexed by type and by tile, so that a search pays nothing for a pile that it does not ask about.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "common/ids.hpp"
#include "common/memory/bits.hpp"
#include "common/memory/prefetch.hpp"
#include "common/space/tile_map.hpp"
#include "server/ecs/entities.hpp"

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
  // A cell with more is crowded.
  static constexpr std::size_t max_scanned = 48;

  struct Entry {
    EntityId id{};
    Spot spot{};
  };

  // A square of tiles.
  struct Square {
    int x = 0;
    int y = 0;
    int side = 0;

    // It has all that is within `metres` of the point.
    static Square around(Vec2 centre, double metres) {
      const int reach = static_cast<int>(std::ceil(metres));
      return {tile_of(centre.x) - reach, tile_of(centre.y) - reach, 2 * reach + 1};
    }
  };

  // The map's far edges are places too, so there is one more column and row of tiles. `entities`
  // gives the types, and outlives this. Without it, all count as of one type.
  explicit Grid(MapSize size = {}, const Entities* entities = nullptr)
      : entities_(entities),
        columns_(size.width / cell_side + 1),
        rows_(size.height / cell_side + 1),
        cells_(static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows_)),
        occupied_(cells_.size() / 64 + 1) {}

  void add(EntityId id, Spot spot);
  void remove(EntityId id, Spot spot);
  void move(EntityId id, Spot from, Spot to);

  [[nodiscard]] bool is_crowded(Spot spot) const {
    return cells_[number(spot)].size() > max_scanned;
  }

  // Calls `visit(corner, entries)` for each cell that has a tile up to `reach` from `centre` along
  // both axes. The order of the entries depends on history.
  template <class Visit>
  void each_cell(Spot centre, int reach, const Visit& visit) const {
    const auto [first_column, last_column, first_row, last_row] =
        bounds_of({centre.x - reach, centre.y - reach, 2 * reach + 1});
    for (int row = first_row; row <= last_row; ++row) {
      for (int column = first_column; column <= last_column; ++column)
        visit(corner_of(column, row), cells_[number(column, row)]);
    }
  }

  // Calls `visit(ids)` until it has had all in the square for which `wanted(type)` holds. Those of
  // one call have one type and one tile. The order depends on history.
  template <class Wanted, class Visit>
  void each_run(Square square, const Wanted& wanted, const Visit& visit) const {
    if (square.side > cell_side) {
      each_occupied_cell(square,
                         [](Spot, const std::vector<Entry>& entries) { prefetch(entries.data()); });
    }
    each_occupied_cell(square, [&](Spot corner, const std::vector<Entry>& entries) {
      if (entries.size() > max_scanned) [[unlikely]] {
        const std::uint64_t tiles = tiles_within(corner, square);
        for (const Group& group : crowd_at(corner)) {
          if ((group.tiles & tiles) == 0 || !wanted(group.type)) continue;
          each_bit(group.tiles & tiles, 0,
                   [&](std::size_t tile) { visit(std::span(group.runs[group.run_of(tile)])); });
        }
        return;
      }
      for (const Entry& entry : entries) {
        // One test and not four, as a processor cannot foresee any of them.
        const unsigned offset = std::max(static_cast<unsigned>(entry.spot.x - square.x),
                                         static_cast<unsigned>(entry.spot.y - square.y));
        if (offset < static_cast<unsigned>(square.side) && wanted(type_of(entry.id)))
          visit(std::span(&entry.id, 1));
      }
    });
  }

  // Calls `visit(id)` for all that is within `metres` of `centre`, and for some that is farther.
  template <class Visit>
  void each_near(Vec2 centre, double metres, const Visit& visit) const {
    const auto any = [](TypeId) { return true; };
    each_near(centre, metres, any, visit);
  }
  // The same, for the types for which `wanted(type)` holds.
  template <class Wanted, class Visit>
  void each_near(Vec2 centre, double metres, const Wanted& wanted, const Visit& visit) const {
    each_run(Square::around(centre, metres), wanted, [&](std::span<const EntityId> ids) {
      for (const EntityId id : ids) visit(id);
    });
  }

  // The two steps of `each_prefetched`, for a short search from this spot.
  void prefetch_cell(Spot spot) const {
    each_cell(spot, 0, [](Spot, const std::vector<Entry>& entries) { prefetch(&entries); });
  }
  void prefetch_entries(Spot spot) const {
    each_cell(spot, 0, [](Spot, const std::vector<Entry>& entries) { prefetch(entries); });
  }
  // Calls `visit(entry)` for each in turn, for it to make a short search from that spot.
  template <class Visit>
  void each_searcher(const std::vector<Entry>& searchers, const Visit& visit) const {
    each_prefetched(
        searchers, [this](const Entry& searcher) { prefetch_cell(searcher.spot); },
        [this](const Entry& searcher) { prefetch_entries(searcher.spot); }, visit);
  }

 private:
  // Those of one type in a crowded cell.
  struct Group {
    TypeId type{};
    std::uint64_t tiles = 0;                    // A bit for each that has any, row by row.
    std::vector<std::vector<EntityId>> runs{};  // One for each of those.

    [[nodiscard]] std::size_t run_of(std::size_t tile) const {
      return static_cast<std::size_t>(std::popcount(tiles & ((std::uint64_t{1} << tile) - 1)));
    }
  };
  using Crowd = std::vector<Group>;

  // Of an entity in a crowd, so that removing it takes no search.
  struct Position {
    std::uint32_t in_cell = 0;
    std::uint32_t in_run = 0;
  };

  // Of the cells that have a tile of a square.
  struct Bounds {
    int first_column = 0;
    int last_column = 0;
    int first_row = 0;
    int last_row = 0;
  };

  [[nodiscard]] Bounds bounds_of(Square square) const {
    return {std::max(square.x, 0) / cell_side,
            std::min((square.x + square.side - 1) / cell_side, columns_ - 1),
            std::max(square.y, 0) / cell_side,
            std::min((square.y + square.side - 1) / cell_side, rows_ - 1)};
  }

  static Spot corner_of(int column, int row) {
    return {static_cast<std::int16_t>(column * cell_side),
            static_cast<std::int16_t>(row * cell_side)};
  }

  // As `each_cell`, without a look at the empty ones, which in an index of solids are nearly all.
  template <class Visit>
  void each_occupied_cell(Square square, const Visit& visit) const {
    const auto [first_column, last_column, first_row, last_row] = bounds_of(square);
    for (int row = first_row; row <= last_row; ++row) {
      for (int column = first_column; column <= last_column;) {
        const std::size_t cell = number(column, row);
        const std::uint64_t ahead = occupied_[cell / 64] >> cell % 64;
        if ((ahead & 1U) == 0) {
          column += ahead != 0 ? std::countr_zero(ahead) : static_cast<int>(64 - cell % 64);
          continue;
        }
        visit(corner_of(column++, row), cells_[cell]);
      }
    }
  }
  [[nodiscard]] std::size_t number(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns_) +
           static_cast<std::size_t>(column);
  }
  [[nodiscard]] std::size_t number(Spot spot) const {
    return number(spot.x / cell_side, spot.y / cell_side);
  }
  [[nodiscard]] TypeId type_of(EntityId id) const {
    return entities_ != nullptr ? entities_->type(id) : TypeId{};
  }
  // As in a Group.
  static std::uint64_t tiles_within(Spot corner, Square square);
  [[nodiscard]] const Crowd& crowd_at(Spot spot) const;
  Crowd* find_crowd(Spot spot);
  Entry& entry(EntityId id, Spot spot, bool in_crowd);
  void enter_crowd(Crowd& crowd, const Entry& entry);
  void leave_crowd(Crowd& crowd, const Entry& entry);

  const Entities* entities_;
  int columns_;
  int rows_;
  std::vector<std::vector<Entry>> cells_;
  std::vector<std::uint64_t> occupied_;            // A bit for each that is not empty.
  std::unordered_map<std::size_t, Crowd> crowds_;  // By cell.
  std::vector<Position> positions_;                // By entity index.
};

}  // namespace patina

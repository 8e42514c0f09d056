#include "server/replication/interest_diff.hpp"

#include <utility>

#include "common/memory/prefetch.hpp"
#include "server/replication/filter.hpp"

namespace patina {

namespace {

// Tiles along a row, both ends included.
struct Columns {
  Columns(const InterestArea& area, int half_width)
      : first(area.from.x - half_width), last(area.from.x + half_width) {}

  [[nodiscard]] bool touch(int corner) const {
    return first <= last && corner <= last && corner + Grid::cell_side > first;
  }
  [[nodiscard]] bool hold(int corner) const {
    return corner >= first && corner + Grid::cell_side - 1 <= last;
  }

  int first;
  int last;
};

// What an interest area covers of one row of the grid's cells.
struct Band {
  Band(const InterestArea& area, int corner)
      : partly(area, area.half_width_in(corner, corner + Grid::cell_side - 1)),
        wholly(area, area.half_width_throughout(corner, corner + Grid::cell_side - 1)) {}

  Columns partly;
  Columns wholly;
};

}  // namespace

void InterestDiff::find(const Grid& grid, InterestArea before, InterestArea after) {
  cells_.clear();
  int row = 0;
  Band old_band(before, row);
  Band new_band(after, row);
  const auto note = [&](Spot corner, const std::vector<Grid::Entry>& entries) {
    if (std::exchange(row, corner.y) != corner.y) {
      old_band = {before, row};
      new_band = {after, row};
    }
    if (old_band.wholly.hold(corner.x) && new_band.wholly.hold(corner.x)) return;
    if (!old_band.partly.touch(corner.x) && !new_band.partly.touch(corner.x)) return;
    cells_.emplace_back(entries);
  };
  const int stride =
      std::max(std::abs(after.from.x - before.from.x), std::abs(after.from.y - before.from.y));
  if (stride <= 2 * after.reach() + Grid::cell_side) {
    grid.each_cell(after.from, after.reach() + stride, note);
  } else {
    grid.each_cell(after.from, after.reach(), note);
    grid.each_cell(before.from, before.reach(), note);
  }

  leaving_.clear();
  entering_.clear();
  const auto crosses = [=](const Four<Grid::Entry>& four) {
    return after.covers(four[&Grid::Entry::spot]) ^ before.covers(four[&Grid::Entry::spot]);
  };
  constexpr std::size_t lead = 3;
  for (std::size_t next = 0; next < cells_.size() + lead; ++next) {
    if (next < cells_.size()) prefetch(cells_[next].data(), cells_[next].size_bytes());
    if (next < lead) continue;
    filter(cells_[next - lead], crosses, [&](const Grid::Entry& entry) {
      (before.covers(entry.spot) ? leaving_ : entering_).push_back(entry);
    });
  }
}

}  // namespace patina

#include "server/replication/interest_diff.hpp"

#include <algorithm>
#include <limits>

#include "common/memory/clear_and_trim.hpp"
#include "common/memory/prefetch.hpp"
#include "server/replication/filter.hpp"

namespace patina {

namespace {

// Which cells of one row of the grid may hold something that only one of two interest areas covers.
class Band {
 public:
  Band(const InterestArea& one, const InterestArea& other, int top) {
    constexpr int last = Grid::cell_side - 1;
    for (const InterestArea* area : {&one, &other}) {
      const int x = area->from.x;
      if (const int widest = area->half_width_in(top, top + last); widest >= 0) {
        first_touched_ = std::min(first_touched_, x - widest - last);
        last_touched_ = std::max(last_touched_, x + widest);
      }
      const int half = area->half_width_throughout(top, top + last);
      first_inside_ = std::max(first_inside_, x - half);
      last_inside_ = std::min(last_inside_, x + half - last);
    }
  }

  [[nodiscard]] bool has(int corner) const {
    return (corner < first_inside_ || corner > last_inside_) && corner >= first_touched_ &&
           corner <= last_touched_;
  }

 private:
  // The corners of the cells that either interest area touches, and of those that both cover whole.
  int first_touched_ = std::numeric_limits<int>::max();
  int last_touched_ = std::numeric_limits<int>::min();
  int first_inside_ = std::numeric_limits<int>::min();
  int last_inside_ = std::numeric_limits<int>::max();
};

}  // namespace

void InterestDiff::find(const Grid& grid, InterestArea before, InterestArea after,
                        Crossing& found) {
  cells_.clear();
  const auto note_cells = [&](Spot centre, int reach) {
    int row = 0;
    Band band(before, after, row);
    grid.each_cell(centre, reach, [&](Spot corner, const std::vector<Grid::Entry>& entries) {
      if (row != corner.y) [[unlikely]] {
        row = corner.y;
        band = {before, after, row};
      }
      if (band.has(corner.x)) cells_.emplace_back(entries);
    });
  };
  const int stride =
      std::max(std::abs(after.from.x - before.from.x), std::abs(after.from.y - before.from.y));
  if (stride <= 2 * after.reach() + Grid::cell_side) {
    note_cells(after.from, after.reach() + stride);
  } else {
    note_cells(after.from, after.reach());
    note_cells(before.from, before.reach());
  }

  found.before = before;
  found.after = after;
  clear_and_trim(found.leaving);
  clear_and_trim(found.entering);
  const auto crosses = [=](const Four<Grid::Entry>& four) {
    return after.covers(four[&Grid::Entry::spot]) ^ before.covers(four[&Grid::Entry::spot]);
  };
  constexpr std::size_t lead = 3;
  for (std::size_t next = 0; next < cells_.size() + lead; ++next) {
    if (next < cells_.size()) prefetch(cells_[next].data(), cells_[next].size_bytes());
    if (next < lead) continue;
    filter(cells_[next - lead], crosses, [&](const Grid::Entry& entry) {
      (before.covers(entry.spot) ? found.leaving : found.entering).push_back(entry);
    });
  }
}

}  // namespace patina

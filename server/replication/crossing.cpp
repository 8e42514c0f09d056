#include "server/replication/crossing.hpp"

#include "common/prefetch.hpp"

namespace patina {

void Crossing::find(const Grid& grid, Horizon before, Horizon after) {
  cells_.clear();
  const auto note = [&](Spot corner, const std::vector<Grid::Entry>& entries) {
    const bool inside_both = after.covers_all(corner) && before.covers_all(corner);
    if (inside_both || !(after.covers_any(corner) || before.covers_any(corner))) return;
    cells_.emplace_back(entries);
    prefetch(entries);
  };
  const int stride =
      std::max(std::abs(after.from.x - before.from.x), std::abs(after.from.y - before.from.y));
  if (stride <= 2 * after.reach() + Grid::cell_side) {
    grid.each_cell(after.from, after.reach() + stride, note);
  } else {
    grid.each_cell(after.from, after.reach(), note);
    grid.each_cell(before.from, before.reach(), note);
  }

  crossing_.clear();
  for (const auto entries : cells_) {
    crossing_.sift(entries, [=](const Grid::Entry& entry, Grid::Entry& kept) {
      kept = entry;
      return after.covers(entry.spot) != before.covers(entry.spot);
    });
  }
  leaving_.clear();
  leaving_.sift(crossing_.kept(), [=](const Grid::Entry& entry, Grid::Entry& kept) {
    kept = entry;
    return before.covers(entry.spot);
  });
  entering_.clear();
  entering_.sift(crossing_.kept(), [=](const Grid::Entry& entry, EntityId& kept) {
    kept = entry.id;
    return after.covers(entry.spot);
  });
}

}  // namespace patina

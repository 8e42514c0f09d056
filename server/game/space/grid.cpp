#include "server/game/space/grid.hpp"

#include "common/assert.hpp"

namespace patina {

// From the back, as the newest are the likeliest to move on.
Grid::Entry& Grid::entry(EntityId id, Spot spot) {
  std::vector<Entry>& entries = cell(spot);
  const auto found = std::ranges::find(entries.rbegin(), entries.rend(), id, &Entry::id);
  PATINA_ASSERT(found != entries.rend());
  return *found;
}

void Grid::remove(EntityId id, Spot spot) {
  entry(id, spot) = cell(spot).back();
  cell(spot).pop_back();
}

void Grid::move(EntityId id, Spot from, Spot to) {
  if (from == to) return;
  if (&cell(from) == &cell(to)) {
    entry(id, from).spot = to;
  } else {
    remove(id, from);
    add(id, to);
  }
}

}  // namespace patina

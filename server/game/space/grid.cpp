#include "server/game/space/grid.hpp"

#include "common/assert.hpp"

namespace patina {
namespace {

// A crowd is indexed until it has shrunk to this, so that one who comes and goes rebuilds nothing.
constexpr std::size_t dispersed = Grid::max_scanned / 2;

std::size_t tile_in_cell(Spot spot) {
  const int tile = spot.y % Grid::cell_side * Grid::cell_side + spot.x % Grid::cell_side;
  return static_cast<std::size_t>(tile);
}

// The bits from `first` up to `end`, of 0 to 64.
std::uint64_t bits_between(int first, int end) {
  const auto below = [](int count) {
    return count == 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << static_cast<unsigned>(count)) - 1;
  };
  return below(end) & ~below(first);
}

}  // namespace

std::uint64_t Grid::tiles_within(Spot corner, Square square) {
  static_assert(cell_side == 8, "a row of a cell is a byte");
  constexpr std::uint64_t in_every_row = 0x0101'0101'0101'0101;
  const auto inside = [](int offset) { return std::clamp(offset, 0, cell_side); };
  const int x = square.x - corner.x;
  const int y = square.y - corner.y;
  return bits_between(inside(x), inside(x + square.side)) * in_every_row &
         bits_between(inside(y) * cell_side, inside(y + square.side) * cell_side);
}

const Grid::Crowd& Grid::crowd_at(Spot spot) const { return crowds_.at(number(spot)); }

Grid::Crowd* Grid::find_crowd(Spot spot) {
  if (cells_[number(spot)].size() <= dispersed) return nullptr;
  const auto found = crowds_.find(number(spot));
  return found != crowds_.end() ? &found->second : nullptr;
}

Grid::Entry& Grid::entry(EntityId id, Spot spot, bool in_crowd) {
  std::vector<Entry>& entries = cells_[number(spot)];
  if (in_crowd) {
    Entry& known = entries.at(positions_.at(index_of(id)).in_cell);
    PATINA_ASSERT(known.id == id);
    return known;
  }
  // From the back, as the newest are the likeliest to move on.
  const auto found = std::ranges::find(entries.rbegin(), entries.rend(), id, &Entry::id);
  PATINA_ASSERT(found != entries.rend());
  return *found;
}

void Grid::enter_crowd(Crowd& crowd, const Entry& entry) {
  auto group = std::ranges::find(crowd, type_of(entry.id), &Group::type);
  if (group == crowd.end()) group = crowd.insert(group, {type_of(entry.id)});
  const std::size_t tile = tile_in_cell(entry.spot);
  auto run = group->runs.begin() + static_cast<std::ptrdiff_t>(group->run_of(tile));
  if ((group->tiles >> tile & 1U) == 0) run = group->runs.emplace(run);
  group->tiles |= std::uint64_t{1} << tile;

  const std::size_t index = index_of(entry.id);
  if (index >= positions_.size()) positions_.resize(index + 1);
  positions_[index] = {static_cast<std::uint32_t>(&entry - cells_[number(entry.spot)].data()),
                       static_cast<std::uint32_t>(run->size())};
  run->push_back(entry.id);
}

void Grid::leave_crowd(Crowd& crowd, const Entry& entry) {
  const auto group = std::ranges::find(crowd, type_of(entry.id), &Group::type);
  PATINA_ASSERT(group != crowd.end());
  const std::size_t tile = tile_in_cell(entry.spot);
  const auto run = group->runs.begin() + static_cast<std::ptrdiff_t>(group->run_of(tile));
  const std::uint32_t in_run = positions_[index_of(entry.id)].in_run;
  positions_[index_of(run->back())].in_run = in_run;
  (*run)[in_run] = run->back();
  run->pop_back();
  if (!run->empty()) return;
  group->runs.erase(run);
  group->tiles &= ~(std::uint64_t{1} << tile);
  if (group->tiles == 0) crowd.erase(group);
}

void Grid::add(EntityId id, Spot spot) {
  Crowd* crowd = find_crowd(spot);
  std::vector<Entry>& entries = cells_[number(spot)];
  entries.push_back({id, spot});
  occupied_[number(spot) / 64] |= std::uint64_t{1} << number(spot) % 64;
  if (crowd != nullptr) {
    enter_crowd(*crowd, entries.back());
  } else if (entries.size() > max_scanned) {
    for (const Entry& each : entries) enter_crowd(crowds_[number(spot)], each);
  }
}

void Grid::remove(EntityId id, Spot spot) {
  Crowd* crowd = find_crowd(spot);
  std::vector<Entry>& entries = cells_[number(spot)];
  Entry& gone = entry(id, spot, crowd != nullptr);
  if (crowd != nullptr) {
    leave_crowd(*crowd, gone);
    positions_[index_of(entries.back().id)].in_cell = positions_[index_of(id)].in_cell;
  }
  gone = entries.back();
  entries.pop_back();
  if (entries.empty()) occupied_[number(spot) / 64] &= ~(std::uint64_t{1} << number(spot) % 64);
  if (crowd != nullptr && entries.size() == dispersed) crowds_.erase(number(spot));
}

void Grid::move(EntityId id, Spot from, Spot to) {
  if (from == to) return;
  if (number(from) != number(to)) {
    remove(id, from);
    return add(id, to);
  }
  Crowd* crowd = find_crowd(from);
  Entry& moved = entry(id, from, crowd != nullptr);
  if (crowd != nullptr) leave_crowd(*crowd, moved);
  moved.spot = to;
  if (crowd != nullptr) enter_crowd(*crowd, moved);
}

}  // namespace patina

#include "server/game/npcs/neighbours.hpp"

#include "common/space/tile_map.hpp"

namespace patina {
namespace {

constexpr double least_side_metres = 0.5;
// A key is a floor, a row and a column. The last two count from 1, so that each has one before it.
constexpr unsigned axis_bits = 16;
constexpr std::uint64_t next_row = std::uint64_t{1} << axis_bits;
static_assert(MapSize::max_side / least_side_metres + 2 < next_row);

}  // namespace

void NeighbourGrid::build(std::span<const Ground> points, double metres) {
  const double per_metre = 1 / std::max(metres, least_side_metres);
  const auto along = [=](double at) { return static_cast<std::uint64_t>(at * per_metre + 1); };
  sorted_.clear();
  for (const Ground& point : points) {
    const std::uint64_t key =
        (static_cast<std::uint64_t>(point.floor) * next_row + along(point.at.y)) * next_row +
        along(point.at.x);
    sorted_.push_back(key << point_bits | sorted_.size());
  }
  std::ranges::sort(sorted_);
  cells_.clear();
  for (std::uint32_t place = 0; place < sorted_.size(); ++place) {
    const std::uint64_t key = sorted_[place] >> point_bits;
    if (cells_.empty() || cells_.back().key != key) cells_.push_back({key, place});
    ++cells_.back().count;
  }
  link_cells();
}

// As the keys rise, so do those of the rows above and below, and one sweep finds them all.
void NeighbourGrid::link_cells() {
  neighbourhoods_.clear();
  const auto count = static_cast<std::uint32_t>(cells_.size());
  std::array<std::uint32_t, 3> firsts{};
  for (std::uint32_t number = 0; number < count; ++number) {
    Cell& cell = cells_[number];
    std::uint32_t population = 0;
    for (std::size_t row = 0; row < firsts.size(); ++row) {
      const std::uint64_t middle = cell.key - next_row + row * next_row;
      std::uint32_t& first = firsts[row];
      while (first < count && cells_[first].key < middle - 1) ++first;
      std::uint32_t end = first;
      while (end < count && cells_[end].key <= middle + 1) population += cells_[end++].count;
      cell.rows[row] = {first, end};
    }
    for (std::uint32_t rank = 0; population > 1 && rank < cell.count; ++rank)
      neighbourhoods_.push_back({point_at(cell.first + rank), population, number, rank});
  }
}

}  // namespace patina

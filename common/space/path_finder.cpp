#include "common/space/path_finder.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <utility>

#include <tsl/robin_map.h>

#include "common/random.hpp"
#include "common/space/tile_number.hpp"

namespace patina {
namespace {

// Whole numbers, so that equal ways are equal on every platform.
constexpr int straight_cost = 10;
constexpr int diagonal_cost = 14;

struct Cell {
  int x = 0;
  int y = 0;
  int floor = 0;

  [[nodiscard]] Waypoint middle() const { return {{x + 0.5, y + 0.5}, floor}; }
};

// The node of each cell that a search has reached. They are kept by squares, so that most lookups
// need no hash.
class NodeNumbers {
 public:
  using Number = std::uint16_t;
  static constexpr Number none = std::numeric_limits<Number>::max();
  static_assert(8 * PathFinder::max_tiles + 1 < none);

  Number& of(Cell cell) {
    const auto key =
        static_cast<std::uint64_t>(tile_number(cell.x / side, cell.y / side, cell.floor));
    if (squares_.empty() || key != last_key_) {
      const auto [found, is_new] = by_key_.try_emplace(key, squares_.size());
      if (is_new) squares_.emplace_back().fill(none);
      last_key_ = key;
      last_square_ = found->second;
    }
    const int within = cell.y % side * side + cell.x % side;
    return squares_[last_square_][static_cast<std::size_t>(within)];
  }

  void clear() {
    by_key_.clear();
    squares_.clear();
  }

 private:
  static constexpr int side = 16;

  struct Scrambled {
    std::size_t operator()(std::uint64_t key) const { return scramble(key); }
  };

  tsl::robin_map<std::uint64_t, std::size_t, Scrambled> by_key_;
  std::vector<std::array<Number, std::size_t{side} * side>> squares_;
  std::uint64_t last_key_ = 0;
  std::size_t last_square_ = 0;
};

// Half as much again as the least that is left. The search then looks at far fewer tiles, and its
// way is seldom longer.
int estimate(Cell from, const std::optional<Vec2>& toward) {
  if (!toward) return 0;
  const int across = std::abs(tile_of(toward->x) - from.x);
  const int along = std::abs(tile_of(toward->y) - from.y);
  const int least = straight_cost * std::max(across, along) +
                    (diagonal_cost - straight_cost) * std::min(across, along);
  return least * 3 / 2;
}

// The nine tiles around a cell.
class Neighbours {
 public:
  Neighbours(const TileMap& map, Cell middle) : middle_(middle) {
    Tile* tile = tiles_.data();
    for (int dy = -1; dy <= 1; ++dy) {
      for (int dx = -1; dx <= 1; ++dx)
        *tile++ = map.tile(middle.x + dx, middle.y + dy, middle.floor);
    }
  }

  // Where one step leads. As in `slide`, stairs change the floor of one who comes onto them.
  [[nodiscard]] std::optional<Cell> step(int dx, int dy) const {
    Cell to{middle_.x + dx, middle_.y + dy, middle_.floor};
    const Tile entered = at(dx, dy);
    if (dx != 0 && dy != 0) {
      const bool clear =
          entered == Tile::open && at(dx, 0) == Tile::open && at(0, dy) == Tile::open;
      return clear ? std::optional(to) : std::nullopt;
    }
    if (entered == Tile::open) return to;
    if (entered != Tile::stairs_up && entered != Tile::stairs_down) return std::nullopt;
    if (entered != at(0, 0)) to.floor += entered == Tile::stairs_up ? 1 : -1;
    return to;
  }

 private:
  [[nodiscard]] Tile at(int dx, int dy) const {
    const int index = (dy + 1) * 3 + dx + 1;
    return tiles_[static_cast<std::size_t>(index)];
  }

  Cell middle_;
  std::array<Tile, 9> tiles_{};
};

}  // namespace

struct PathFinder::Search {
  struct Node {
    Cell cell{};
    int cost = 0;
    std::uint32_t before = 0;
    bool closed = false;
  };
  // From the highest bits down: the whole way's estimate, what is left of it, and the node. The
  // least comes first.
  using Lead = std::uint64_t;

  void reach(Cell cell, int cost, std::uint32_t before, const PathGoal& goal) {
    NodeNumbers::Number& number = numbers.of(cell);
    if (number == NodeNumbers::none) {
      number = static_cast<NodeNumbers::Number>(nodes.size());
      nodes.push_back({cell, cost + 1, before,
                       !nodes.empty() && goal.is_blocked && goal.is_blocked(cell.middle())});
    }
    Node& node = nodes[number];
    if (node.closed || node.cost <= cost) return;
    node = {cell, cost, before};
    const auto left = static_cast<Lead>(estimate(cell, goal.toward));
    leads.push_back((static_cast<Lead>(cost) + left) << 40U | left << 16U | number);
    std::ranges::push_heap(leads, std::greater{});
  }

  [[nodiscard]] std::vector<Waypoint> way_to(std::uint32_t last) const {
    std::vector<Waypoint> way{nodes[last].cell.middle()};
    for (std::uint32_t next = last; next != 0; next = nodes[next].before) {
      const Node& here = nodes[nodes[next].before];
      const Cell after = nodes[next].cell;
      const Cell before = nodes[here.before].cell;
      if (after.x + before.x != 2 * here.cell.x || after.y + before.y != 2 * here.cell.y ||
          before.floor != here.cell.floor) {
        way.push_back(here.cell.middle());
      }
    }
    return way;
  }

  std::vector<Node> nodes;
  std::vector<Lead> leads;
  NodeNumbers numbers;
};

PathFinder::PathFinder() : search_(std::make_unique<Search>()) {}
PathFinder::~PathFinder() = default;

std::optional<std::vector<Waypoint>> PathFinder::find(const TileMap& map, const Waypoint& from,
                                                      const PathGoal& goal) {
  searched_ = 0;
  if (from.at.x < 0 || from.at.y < 0) return std::nullopt;
  Search& search = *search_;
  search.numbers.clear();
  search.nodes.clear();
  search.leads.clear();
  search.reach({tile_of(from.at.x), tile_of(from.at.y), from.floor}, 0, 0, goal);
  while (!search.leads.empty() && searched_ < max_tiles) {
    std::ranges::pop_heap(search.leads, std::greater{});
    const auto number = static_cast<NodeNumbers::Number>(search.leads.back());
    search.leads.pop_back();
    if (std::exchange(search.nodes[number].closed, true)) continue;
    ++searched_;
    const Search::Node node = search.nodes[number];
    if (goal.is_reached(node.cell.middle())) return search.way_to(number);
    const Neighbours around(map, node.cell);
    for (int dy = -1; dy <= 1; ++dy) {
      for (int dx = -1; dx <= 1; ++dx) {
        const auto next = dx != 0 || dy != 0 ? around.step(dx, dy) : std::nullopt;
        if (!next) continue;
        search.reach(*next, node.cost + (dx * dy != 0 ? diagonal_cost : straight_cost), number,
                     goal);
      }
    }
  }
  return std::nullopt;
}

bool can_walk_straight(const Terrain& terrain, const Waypoint& from, Vec2 to, double radius) {
  const Vec2 side = rotated(normalised(to - from.at), {0, 1}) * (radius * 0.9);
  // Column by column, every tile that the line comes near.
  constexpr double margin = 0.1;
  const auto [left, right] =
      std::minmax({from.at, to}, [](Vec2 one, Vec2 other) { return one.x < other.x; });
  const auto y_at = [low = left, high = right](double x, double upright) {
    return high.x > low.x
               ? std::lerp(low.y, high.y, std::clamp((x - low.x) / (high.x - low.x), 0.0, 1.0))
               : upright;
  };
  for (int x = tile_of(left.x - margin); x <= tile_of(right.x + margin); ++x) {
    const auto [bottom, top] =
        std::minmax({y_at(x - margin, left.y), y_at(x + 1 + margin, right.y)});
    for (int y = tile_of(bottom - margin); y <= tile_of(top + margin); ++y) {
      const bool at_start = x == tile_of(from.at.x) && y == tile_of(from.at.y);
      if (!at_start && terrain.map.tile(x, y, from.floor) != Tile::open) return false;
    }
  }
  return !terrain.bars(from.at + side, to + side, from.floor) &&
         !terrain.bars(from.at - side, to - side, from.floor) &&
         (terrain.obstacles.empty() || !terrain.bars(from.at, to, from.floor));
}

}  // namespace patina

#include "common/space/tile_map.hpp"

#include <algorithm>
#include <limits>

#include "common/assert.hpp"
#include "common/memory/prefetch.hpp"

namespace patina {
namespace {

constexpr int side = TileMap::chunk_side;

// A line's progress along one axis of the grid.
struct Crossing {
  Crossing(double from, double to)
      : start(from),
        span(to - from),
        step(span < 0 ? -1 : 1),
        tile(span < 0 ? static_cast<int>(std::ceil(from)) - 1 : tile_of(from)),
        on_edge(span == 0 && from == std::floor(from)) {}

  // The share of the line at which it leaves `tile`.
  [[nodiscard]] double exit() const {
    if (span == 0) return std::numeric_limits<double>::infinity();
    return ((step > 0 ? tile + 1 : tile) - start) / span;
  }

  double start;
  double span;
  int step;
  int tile;
  bool on_edge;  // The line runs along the edge between `tile` and the one before it.
};

// A quick way through the usual case of `each_wall`: true only for a line that meets no solid tile,
// no corner and no edge.
bool is_plainly_clear(const TileMap& map, Vec2 from, Vec2 to, int floor, Height height) {
  Crossing x(from.x, to.x);
  Crossing y(from.y, to.y);
  if (x.on_edge || y.on_edge) return false;
  double exit_x = x.exit();
  double exit_y = y.exit();
  while (!map.solid(x.tile, y.tile, floor, height)) {
    if (std::min(exit_x, exit_y) >= 1) return true;
    if (exit_x == exit_y) return false;
    if (exit_x < exit_y) {
      x.tile += x.step;
      exit_x = x.exit();
    } else {
      y.tile += y.step;
      exit_y = y.exit();
    }
  }
  return false;
}

}  // namespace

TileMap::TileMap(MapSize size)
    : size_(size),
      columns_((size.width + side - 1) / side),
      rows_((size.height + side - 1) / side) {
  const int count = columns_ * rows_ * size.floors;
  directory_.resize(static_cast<std::size_t>(count));
}

void TileMap::set_tile(int x, int y, int floor, Tile tile) {
  PATINA_ASSERT(x >= 0 && y >= 0);
  writable_chunk({x / side, y / side, floor})[within_chunk(x, y)] = tile;
}

void TileMap::set_row(int x, int y, int floor, int count, Tile tile) {
  PATINA_ASSERT(x >= 0 && y >= 0);
  for (const int end = x + count; x < end; x += side - x % side) {
    std::fill_n(&writable_chunk({x / side, y / side, floor})[within_chunk(x, y)],
                std::min(side - x % side, end - x), tile);
  }
}

TileStyle TileMap::style(int x, int y, int floor) const {
  const ChunkPlace place{x / side, y / side, floor};
  if (x < 0 || y < 0 || !has_chunk(place)) return TileStyle::usual;
  return styles(place)[within_chunk(x, y)];
}

void TileMap::set_style(int x, int y, int floor, TileStyle style) {
  PATINA_ASSERT(x >= 0 && y >= 0);
  writable_styles({x / side, y / side, floor})[within_chunk(x, y)] = style;
}

bool TileMap::open_at(Vec2 point, int floor) const {
  const bool inside =
      point.x >= 0 && point.y >= 0 && point.x <= size_.width && point.y <= size_.height;
  if (!inside) return false;
  for (int y = static_cast<int>(std::ceil(point.y)) - 1; y <= tile_of(point.y); ++y) {
    for (int x = static_cast<int>(std::ceil(point.x)) - 1; x <= tile_of(point.x); ++x) {
      if (!solid(x, y, floor)) return true;
    }
  }
  return false;
}

// Calls `visit(contact)` where the line enters each wall, for as long as that gives true.
template <class Visit>
void TileMap::each_wall(Vec2 from, Vec2 to, int floor, Height height, const Visit& visit) const {
  if (from == to) return;
  const auto stops = [&](int x, int y) { return solid(x, y, floor, height); };
  Crossing x(from.x, to.x);
  Crossing y(from.y, to.y);
  Contact entry{
      0, std::abs(x.span) >= std::abs(y.span) ? Vec2{-1.0 * x.step, 0} : Vec2{0, -1.0 * y.step}};
  bool solid_before = false;
  bool solid_beside_before = false;
  bool pinched = false;
  bool in_wall = false;
  while (true) {
    // A line along an edge needs one side open, and can change sides only where both are.
    const bool solid_here = stops(x.tile, y.tile);
    const bool solid_beside =
        x.on_edge || y.on_edge ? stops(x.tile - (x.on_edge ? 1 : 0), y.tile - (y.on_edge ? 1 : 0))
                               : solid_here;
    const bool blocked =
        pinched || ((solid_here || solid_before) && (solid_beside || solid_beside_before));
    if (blocked && !in_wall && !visit(entry)) return;
    in_wall = blocked && (solid_here || solid_beside);
    solid_before = solid_here;
    solid_beside_before = solid_beside;

    const double exit_x = x.exit();
    const double exit_y = y.exit();
    if (std::min(exit_x, exit_y) >= 1) return;
    const bool corner = exit_x == exit_y;
    const bool x_blocks = corner ? stops(x.tile + x.step, y.tile) : exit_x < exit_y;
    const bool y_blocks = corner ? stops(x.tile, y.tile + y.step) : exit_y < exit_x;
    pinched = x_blocks && y_blocks;  // Walls that touch at a corner leave no gap.
    const Vec2 back{x_blocks || !y_blocks ? -1.0 * x.step : 0,
                    y_blocks || !x_blocks ? -1.0 * y.step : 0};
    entry = {std::min(exit_x, exit_y), corner ? normalised(back) : back};
    if (exit_x <= exit_y) x.tile += x.step;
    if (exit_y <= exit_x) y.tile += y.step;
  }
}

std::optional<Contact> TileMap::first_wall(Vec2 from, Vec2 to, int floor, Height height) const {
  // Most lines are one step long, and stay within an open tile.
  const int x = tile_of(from.x);
  const int y = tile_of(from.y);
  if (from.x != x && from.y != y && tile_of(to.x) == x && tile_of(to.y) == y &&
      !solid(x, y, floor, height))
    return std::nullopt;
  if (is_plainly_clear(*this, from, to, floor, height)) return std::nullopt;
  std::optional<Contact> first;
  each_wall(from, to, floor, height, [&](const Contact& contact) {
    first = contact;
    return false;
  });
  return first;
}

void TileMap::prefetch_around(Vec2 point, int floor) const {
  const int x = tile_of(point.x);
  for (const int y : {tile_of(point.y) - 1, tile_of(point.y) + 1}) {
    const ChunkPlace place{x / chunk_side, y / chunk_side, floor};
    if (x >= 0 && y >= 0 && has_chunk(place)) prefetch(&chunk(place)[within_chunk(x, y)]);
  }
}

int TileMap::walls_between(Vec2 from, Vec2 to, int floor) const {
  int count = 0;
  each_wall(from, to, floor, Height::eyes, [&](const Contact&) { return ++count > 0; });
  return count;
}

int TileMap::landing_floor(Vec2 point, int floor) const {
  while (floor > 0 && tile(tile_of(point.x), tile_of(point.y), floor) == Tile::air) --floor;
  return floor;
}

bool TileMap::has_chunk(ChunkPlace place) const {
  return place.x >= 0 && place.y >= 0 && place.floor >= 0 && place.x < columns_ &&
         place.y < rows_ && place.floor < size_.floors;
}

const TileMap::Chunk& TileMap::chunk(ChunkPlace place) const {
  return chunks_[directory_[chunk_number(place)]];
}

void TileMap::set_chunk(ChunkPlace place, const Chunk& tiles) { writable_chunk(place) = tiles; }

TileMap::Chunk& TileMap::writable_chunk(ChunkPlace place) {
  PATINA_ASSERT(has_chunk(place));
  ++revision_;
  std::uint32_t& index = directory_[chunk_number(place)];
  if (index == 0) {
    index = static_cast<std::uint32_t>(chunks_.size());
    chunks_.emplace_back();
  }
  return chunks_[index];
}

const TileMap::Styles& TileMap::styles(ChunkPlace place) const {
  return styles_[style_directory_.empty() ? 0 : style_directory_[chunk_number(place)]];
}

void TileMap::set_styles(ChunkPlace place, const Styles& styles) {
  if (styles != this->styles(place)) writable_styles(place) = styles;
}

TileMap::Styles& TileMap::writable_styles(ChunkPlace place) {
  PATINA_ASSERT(has_chunk(place));
  ++revision_;
  style_directory_.resize(directory_.size());
  std::uint32_t& index = style_directory_[chunk_number(place)];
  if (index == 0) {
    index = static_cast<std::uint32_t>(styles_.size());
    styles_.emplace_back();
  }
  return styles_[index];
}

}  // namespace patina

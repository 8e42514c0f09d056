// Floors of one-metre tiles. Kept in chunks, so that a client holds only the parts sent to it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/geometry.hpp"

namespace patina {

// `none` is outside the map, or not yet known. Only `open` can be entered.
enum class Tile : std::uint8_t { none, open, wall };
inline constexpr unsigned tile_kinds = 3;

struct MapSize {
  static constexpr int max_side = 8192;
  static constexpr int max_floors = 32;

  int width = 0;
  int height = 0;
  int floors = 0;

  friend bool operator==(const MapSize&, const MapSize&) = default;
};

struct ChunkPlace {
  int x = 0;  // In chunks.
  int y = 0;
  int floor = 0;
};

class TileMap {
 public:
  static constexpr int chunk_side = 32;
  using Chunk = std::array<Tile, std::size_t{chunk_side} * chunk_side>;  // Row by row.

  TileMap() = default;
  explicit TileMap(MapSize size);

  [[nodiscard]] MapSize size() const { return size_; }
  // Grows with every change, so that a drawing of the map knows when it is out of date.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  // The tile that covers x to x + 1, y to y + 1.
  [[nodiscard]] Tile tile(int x, int y, int floor) const;
  void set_tile(int x, int y, int floor, Tile tile);

  [[nodiscard]] bool solid(int x, int y, int floor) const {
    return tile(x, y, floor) != Tile::open;
  }
  // Whether something may lie at `point`: on an open tile, or on its edge.
  [[nodiscard]] bool open_at(Vec2 point, int floor) const;
  // Whether nothing solid is between two points of one floor.
  [[nodiscard]] bool clear_between(Vec2 from, Vec2 to, int floor) const;

  [[nodiscard]] bool has_chunk(ChunkPlace place) const;
  // Numbers the chunks from 0 to `chunk_count`.
  [[nodiscard]] std::size_t chunk_number(ChunkPlace place) const;
  [[nodiscard]] std::size_t chunk_count() const { return directory_.size(); }
  [[nodiscard]] const Chunk& chunk(ChunkPlace place) const;
  void set_chunk(ChunkPlace place, const Chunk& tiles);

 private:
  Chunk& writable_chunk(ChunkPlace place);

  MapSize size_;
  int columns_ = 0;
  int rows_ = 0;
  std::vector<std::uint32_t> directory_;  // Into `chunks_`, whose first stays blank.
  std::vector<Chunk> chunks_{Chunk{}};
  std::uint64_t revision_ = 0;
};

// The tile that a coordinate lies in.
inline int tile_of(double metres) { return static_cast<int>(std::floor(metres)); }

}  // namespace patina

// Floors of one-metre tiles. Kept in chunks, so that a client holds only the parts sent to it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/geometry.hpp"

namespace patina {

enum class Tile : std::uint8_t {
  none,  // Outside the map, or not yet known. It is solid.
  open,
  wall,
  air,          // What goes over it falls to the floor below.
  stairs_up,    // Who walks onto it is on the `stairs_down` above it,
  stairs_down,  // and the other way round.
  low_wall,
};
inline constexpr unsigned tile_kinds = 7;

// At which a line is drawn, as a bit for each kind of tile that stops it.
enum class Height : std::uint8_t {
  eyes = 1U << static_cast<unsigned>(Tile::none) | 1U << static_cast<unsigned>(Tile::wall),
  feet = eyes | 1U << static_cast<unsigned>(Tile::low_wall),
};

// How a tile looks. The catalog's scenery says what each number means.
enum class TileStyle : std::uint16_t { usual };

// Where a line meets something solid.
struct Contact {
  double share = 0;  // Of the line, before it.
  Vec2 normal{};     // Away from what it met.
};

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
  using Styles = std::array<TileStyle, std::size_t{chunk_side} * chunk_side>;

  TileMap() = default;
  explicit TileMap(MapSize size);

  [[nodiscard]] MapSize size() const { return size_; }
  // Grows with every change, so that a drawing of the map knows when it is out of date.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  // The tile that covers x to x + 1, y to y + 1.
  [[nodiscard]] Tile tile(int x, int y, int floor) const {
    if (x < 0 || y < 0 || floor < 0 || x >= size_.width || y >= size_.height ||
        floor >= size_.floors) {
      return Tile::none;
    }
    const ChunkPlace place{x / chunk_side, y / chunk_side, floor};
    return chunks_[directory_[chunk_number(place)]][within_chunk(x, y)];
  }
  void set_tile(int x, int y, int floor, Tile tile);
  // Sets `count` tiles, from (x, y) toward rising x.
  void set_row(int x, int y, int floor, int count, Tile tile);
  [[nodiscard]] TileStyle style(int x, int y, int floor) const;
  void set_style(int x, int y, int floor, TileStyle style);
  // For a look at the tiles around a point, which is soon to come.
  void prefetch_around(Vec2 point, int floor) const;

  [[nodiscard]] bool solid(int x, int y, int floor, Height height = Height::feet) const {
    return (static_cast<unsigned>(height) >> static_cast<unsigned>(tile(x, y, floor)) & 1U) != 0;
  }
  // Whether something may lie at `point`: on an open tile, or on its edge.
  [[nodiscard]] bool open_at(Vec2 point, int floor) const;
  // Whether nothing solid is between two points of one floor.
  [[nodiscard]] bool clear_between(Vec2 from, Vec2 to, int floor,
                                   Height height = Height::eyes) const {
    return !first_wall(from, to, floor, height);
  }
  [[nodiscard]] std::optional<Contact> first_wall(Vec2 from, Vec2 to, int floor,
                                                  Height height = Height::eyes) const;
  // However thick each is.
  [[nodiscard]] int walls_between(Vec2 from, Vec2 to, int floor) const;
  // The floor on which something at `point` comes to rest.
  [[nodiscard]] int landing_floor(Vec2 point, int floor) const;

  [[nodiscard]] bool has_chunk(ChunkPlace place) const;
  // Numbers the chunks from 0 to `chunk_count`.
  [[nodiscard]] std::size_t chunk_number(ChunkPlace place) const {
    const int number = (place.floor * rows_ + place.y) * columns_ + place.x;
    return static_cast<std::size_t>(number);
  }
  [[nodiscard]] std::size_t chunk_count() const { return directory_.size(); }
  [[nodiscard]] const Chunk& chunk(ChunkPlace place) const;
  void set_chunk(ChunkPlace place, const Chunk& tiles);
  [[nodiscard]] const Styles& styles(ChunkPlace place) const;
  void set_styles(ChunkPlace place, const Styles& styles);

 private:
  static std::size_t within_chunk(int x, int y) {
    const int index = y % chunk_side * chunk_side + x % chunk_side;
    return static_cast<std::size_t>(index);
  }
  template <class Visit>
  void each_wall(Vec2 from, Vec2 to, int floor, Height height, const Visit& visit) const;
  Chunk& writable_chunk(ChunkPlace place);
  Styles& writable_styles(ChunkPlace place);

  MapSize size_;
  int columns_ = 0;
  int rows_ = 0;
  std::vector<std::uint32_t> directory_;  // Into `chunks_`, whose first stays blank.
  std::vector<Chunk> chunks_{Chunk{}};
  // The same for styles. It is empty while all are the usual one.
  std::vector<std::uint32_t> style_directory_;
  std::vector<Styles> styles_{Styles{}};
  std::uint64_t revision_ = 0;
};

// The tile that a coordinate lies in. Plain x86-64 has no instruction for std::floor.
inline int tile_of(double metres) {
  const int toward_zero = static_cast<int>(metres);
  return toward_zero - static_cast<int>(metres < toward_zero);
}

}  // namespace patina

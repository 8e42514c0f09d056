// The tile map, and walking on it.
#include <initializer_list>
#include <string_view>

#include <gtest/gtest.h>

#include "common/space/movement.hpp"

namespace patina {
namespace {

// One floor, with the first row at y = 0. '#' is a wall.
TileMap map_of(std::initializer_list<std::string_view> rows) {
  TileMap map({static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size()), 1});
  int y = 0;
  for (const std::string_view row : rows) {
    int x = 0;
    for (const char tile : row) map.set_tile(x++, y, 0, tile == '#' ? Tile::wall : Tile::open);
    ++y;
  }
  return map;
}

Vec2 walked(const TileMap& map, Vec2 from, Vec2 move, int ticks, Gait gait = {5, 0.4}) {
  Ground body{from};
  for (int tick = 0; tick < ticks; ++tick) body = walk({map}, body, {.move = move}, gait, {});
  return body.at;
}

TEST(TileMap, IsSolidOutsideAndWhereNothingIsKnown) {
  TileMap map({40, 70, 2});
  const auto blank = map.revision();
  map.set_tile(39, 69, 1, Tile::open);
  EXPECT_GT(map.revision(), blank);
  EXPECT_FALSE(map.solid(39, 69, 1));
  EXPECT_TRUE(map.solid(39, 69, 0));
  EXPECT_TRUE(map.solid(7, 5, 1));
  for (const auto [x, y, floor] : {ChunkPlace{40, 69, 1}, {39, 70, 1}, {-1, 0, 0}, {0, 0, 2}}) {
    EXPECT_EQ(map.tile(x, y, floor), Tile::none);
  }
}

TEST(TileMap, ARowIsSetAcrossChunksAndNoFarther) {
  constexpr int width = 100;
  for (const auto& [first, count] : {std::pair{0, width}, {5, 0}, {31, 2}, {32, 32}, {7, 90}}) {
    TileMap map({width, 3, 1});
    map.set_row(first, 1, 0, count, Tile::wall);
    for (int at = 0; at < 3 * width; ++at) {
      const int x = at % width;
      const bool is_in_row = at / width == 1 && x >= first && x < first + count;
      ASSERT_EQ(map.tile(x, at / width, 0), is_in_row ? Tile::wall : Tile::none)
          << first << ' ' << at;
    }
  }
}

TEST(TileMap, IsCopiedChunkByChunk) {
  TileMap map({40, 70, 2});
  map.set_tile(33, 65, 1, Tile::wall);
  TileMap copy(map.size());
  copy.set_chunk({1, 2, 1}, map.chunk({1, 2, 1}));
  EXPECT_EQ(copy.tile(33, 65, 1), Tile::wall);
  EXPECT_EQ(copy.chunk_count(), 12U);
  EXPECT_EQ(copy.chunk_number({1, 2, 1}), 11U);
  EXPECT_FALSE(copy.has_chunk({2, 0, 0}));
  EXPECT_FALSE(copy.has_chunk({0, -1, 0}));
}

TEST(TileMap, AWallsEdgeIsOpenAndItsInsideIsNot) {
  const TileMap map = map_of({".##"});
  EXPECT_TRUE(map.open_at({0, 0}, 0));
  EXPECT_TRUE(map.open_at({1, 0.5}, 0));
  EXPECT_FALSE(map.open_at({1.01, 0.5}, 0));
  EXPECT_FALSE(map.open_at({2, 0.5}, 0));
  EXPECT_FALSE(map.open_at({0.5, 0.5}, 1));
  EXPECT_FALSE(map.open_at({1e300, 0.5}, 0));
  EXPECT_FALSE(map.open_at({std::nan(""), 0.5}, 0));
}

TEST(TileMap, NothingReachesThroughAWall) {
  const TileMap map = map_of({"...", ".#.", ".#."});
  EXPECT_FALSE(map.clear_between({0.9, 1.5}, {2.1, 1.5}, 0));
  EXPECT_FALSE(map.clear_between({2, 1.5}, {1, 1.5}, 0)) << "from face to face";
  EXPECT_FALSE(map.clear_between({0.5, 2}, {2.5, 2}, 0)) << "along the seam of two tiles";
  EXPECT_TRUE(map.clear_between({0.5, 1.5}, {1, 1.5}, 0)) << "up to its face";
  EXPECT_TRUE(map.clear_between({0.5, 1}, {2.5, 1}, 0)) << "along its face";
  EXPECT_TRUE(map.clear_between({0.5, 1.5}, {1.5, 0.5}, 0)) << "past its corner";
}

TEST(TileMap, WallsThatTouchAtACornerLeaveNoGap) {
  const TileMap map = map_of({".#", "#."});
  for (const Vec2 offset : {Vec2{0.5, 0.5}, {0.3, 0.1}, {0.5, 0}, {0, 0.5}}) {
    const Vec2 corner{1, 1};
    EXPECT_FALSE(map.clear_between(corner - offset, corner + offset, 0)) << offset.x;
    EXPECT_FALSE(map.clear_between(corner + offset, corner - offset, 0)) << offset.x;
  }
}

TEST(Walking, HasOneSpeedInEveryDirection) {
  const TileMap map = map_of({".....", ".....", ".....", "....."});
  for (const Vec2 move : {Vec2{1, 0}, {127, 127}, {0.001, 0.002}}) {
    EXPECT_NEAR(distance(walked(map, {1, 1}, move, 12), {1, 1}), 2, 1e-9);
  }
}

TEST(Walking, TurnsOnTheSpot) {
  const Ground after = walk({map_of({"."})}, {{0.5, 0.5}}, {.aim = {9000}}, {5, 0.4}, {});
  EXPECT_EQ(after, (Ground{{0.5, 0.5}, 0, {9000}}));
}

TEST(Walking, SlidesAlongAWallIntoTheCorner) {
  const Vec2 end = walked(map_of({"..#.", "..#.", "..#.", "..#."}), {1, 0.5}, {1, 1}, 60);
  EXPECT_NEAR(end.x, 1.6, 1e-6);
  EXPECT_NEAR(end.y, 3.6, 1e-6);
}

TEST(Walking, PassesADoorOnlyIfTheBodyFits) {
  const TileMap map = map_of({"...#...", ".......", "...#..."});
  EXPECT_GT(walked(map, {1, 1.3}, {1, 0}, 60).x, 6);
  EXPECT_LT(walked(map, {1, 1.5}, {1, 0}, 60, {5, 0.6}).x, 3);
}

TEST(Walking, StopsAtAWallAtAnySpeed) {
  const Gait fastest{Gait::max_speed, Gait::min_radius};
  EXPECT_NEAR(walked(map_of({"..#....."}), {0.5, 0.5}, {1, 0}, 3, fastest).x, 1.95, 1e-6);
}

TEST(Walking, StepsOffAWallsEdge) {
  EXPECT_LT(walked(map_of({"...#"}), {3, 0.5}, {-1, 0}, 10).x, 2);
}

TEST(Walking, ABodyPutIntoACornerCannotSqueezeThroughIt) {
  const TileMap map = map_of({"..##", "..##", "##..", "##.."});
  for (const Vec2 start : {Vec2{1.99, 1.99}, {1.5, 2}}) {
    for (const Vec2 move : {Vec2{1, 1}, {1, 0}}) {
      const Vec2 end = walked(map, start, move, 30);
      EXPECT_LE(end.x + end.y, 4) << start.x << " " << move.y;
    }
  }
}

}  // namespace
}  // namespace patina

// Where a bot walks.
#include "client/bot/route.hpp"

#include <algorithm>

#include <gtest/gtest.h>

#include "common/space/movement.hpp"

namespace patina {
namespace {

constexpr TickRate rate;
constexpr Gait gait{5, 0.4};
constexpr Ticks minute = Ticks{60} * rate.per_second;

// With a pillar in every square of `spacing` metres.
TileMap hall(int side, int spacing) {
  TileMap map({side, side, 1});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      map.set_tile(x, y, 0, x % spacing == 0 && y % spacing == 0 ? Tile::wall : Tile::open);
    }
  }
  return map;
}

struct Walker {
  // Gives the metres walked.
  double walk_for(Ticks ticks) {
    const Vec2 start = body.at;
    double metres = 0;
    for (; ticks > 0; --ticks) {
      const Ground next = walk({map}, body, {route.heading(map, body, rate, random)}, gait, rate);
      metres += distance(body.at, next.at);
      farthest = std::max(farthest, distance(start, next.at));
      body = next;
    }
    return metres;
  }

  TileMap map;
  Ground body;
  Route route{};
  Random random{1};
  double farthest = 0;
};

TEST(Route, RoamsWithoutPauseAndStaysNearHome) {
  Walker walker{hall(200, 1000), {{100, 100}}};
  EXPECT_NEAR(walker.walk_for(10 * minute), 600 * gait.speed, 1);
  EXPECT_GT(walker.farthest, Route::range / 2);
  EXPECT_LE(walker.farthest, Route::range);
}

TEST(Route, KeepsMovingAmongPillarsAndInASmallRoom) {
  for (const int side : {60, 6}) {
    Walker walker{hall(side, 3), {{2, 2}}};
    EXPECT_GT(walker.walk_for(minute), 0.8 * 60 * gait.speed) << side;
  }
}

TEST(Route, ATeleportMovesItsHome) {
  Walker walker{hall(200, 1000), {{30, 30}}};
  walker.walk_for(minute);
  walker.body.at = {150, 150};
  walker.walk_for(minute);
  EXPECT_LE(distance(walker.body.at, {150, 150}), Route::range);
}

TEST(Route, FetchesWhatItCanReachAndGivesUpOnTheRest) {
  Walker walker{hall(20, 1000), {{10, 10}}};
  walker.walk_for(1);
  walker.route.fetch({15, 10});
  for (Ticks tick = 0; tick < minute && walker.route.fetching(); ++tick) walker.walk_for(1);
  EXPECT_LT(distance(walker.body.at, {15, 10}), 1);

  walker.route.fetch({25, 10});
  walker.walk_for(rate.ticks(2));
  EXPECT_FALSE(walker.route.fetching());
}

}  // namespace
}  // namespace patina

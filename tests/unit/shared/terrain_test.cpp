// Obstacles, sweeps and the pose of the hands.

#include <algorithm>

#include <gtest/gtest.h>

#include "common/random.hpp"
#include "common/space/hand_pose.hpp"
#include "common/space/movement.hpp"

namespace patina {
namespace {

// 12 m square, with scattered walls and boxes.
struct Clutter {
  explicit Clutter(Random& random) {
    for (int tile = 0; tile < 144; ++tile) {
      map.set_tile(tile % 12, tile / 12, 0, random.chance(0.15) ? Tile::wall : Tile::open);
    }
    for (std::uint64_t box = 1; box <= 5; ++box) {
      boxes.push_back(
          {EntityId{box}, spot(random), {random.between(0.05, 1), random.between(0.05, 1)}});
    }
  }

  static Vec2 spot(Random& random) { return {random.between(0, 12), random.between(0, 12)}; }
  [[nodiscard]] bool is_free(Vec2 point) const {
    return map.open_at(point, 0) &&
           std::ranges::none_of(boxes, [&](const Outline& box) { return box.contains(point); });
  }
  [[nodiscard]] Vec2 free_spot(Random& random) const {
    for (Vec2 point = spot(random);; point = spot(random)) {
      if (is_free(point)) return point;
    }
  }
  [[nodiscard]] bool is_free_between(Vec2 from, Vec2 to) const {
    for (int step = 0; step <= 200; ++step) {
      if (!is_free(lerp(from, to, step / 200.0))) return false;
    }
    return true;
  }

  TileMap map{{12, 12, 1}};
  std::vector<Outline> boxes;
};

TEST(Terrain, AContactIsAtTheFirstSolidPointAndFacesTheWayBack) {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const Clutter clutter(random);
    const Vec2 from = clutter.free_spot(random);
    const Vec2 to = Clutter::spot(random);
    const auto contact = Terrain{clutter.map, clutter.boxes}.first_contact(from, to, 0);
    ASSERT_TRUE(clutter.is_free_between(from, lerp(from, to, contact ? contact->share - 1e-9 : 1)));
    if (!contact) continue;
    ASSERT_FALSE(clutter.is_free(lerp(from, to, contact->share + 1e-9)));
    ASSERT_LT(dot(contact->normal, to - from), 0);
  }
}

TEST(Terrain, AWalkerNeverEntersABoxAndABarrelNeverEntersAnything) {
  Random random(2);
  for (int round = 0; round < 200; ++round) {
    const Clutter clutter(random);
    const Terrain terrain{clutter.map, clutter.boxes};
    Ground body{clutter.free_spot(random)};
    for (int tick = 0; tick < 30; ++tick) {
      const Angle aim = Angle::from_degrees(random.between(0, 360));
      body = walk(terrain, body, {aim.direction(), aim}, {random.between(1, 40), 0.35}, {});
      const HandPose pose = hand_pose(terrain, body, 1.7);
      ASSERT_TRUE(clutter.is_free_between(body.at, pose.tip));
      ASSERT_GE(pose.turn_degrees, 0);
    }
  }
}

TEST(HandPose, TurnsLeftSmoothlyAsAWallComesNearer) {
  TileMap map{{10, 10, 1}};
  for (int tile = 0; tile < 90; ++tile) map.set_tile(tile / 10, tile % 10, 0, Tile::open);
  double before = 0;
  for (int centimetres = 150; centimetres >= 35; --centimetres) {
    const HandPose pose = hand_pose({map}, {{9 - centimetres / 100.0, 5}}, 1.1);
    EXPECT_GE(pose.turn_degrees, before);
    EXPECT_LT(pose.turn_degrees - before, 8);
    EXPECT_GE(pose.tip.y, 5);
    before = pose.turn_degrees;
  }
  EXPECT_NEAR(before, 72.4, 0.2);
}

}  // namespace
}  // namespace patina

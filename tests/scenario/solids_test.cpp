// Nothing ends up inside a solid, however it gets there.

#include <array>

#include <gmock/gmock.h>

#include "server/game/space/bodies.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

// Floor 1 is open air from x = 10 on. The wall has a gap at y = 5.
constexpr const char* loft = R"(
  [map.loft]
  size = [20, 12]
  floors = 2
  walls = [{ x = 15, y = 0, height = 5 }, { x = 15, y = 6, height = 6 }]
  stairs = [{ x = 2, y = 8 }]
  air = [{ x = 10, y = 0, width = 4, height = 12, floor = 1 }]
  starts = [{ x = 5, y = 5 }]
)";

// Compares every pair, with no index and none of the server's tests.
std::string first_overlap(const World& world) {
  for (const EntityId solid : world.all_with<Barrier>()) {
    if (!world.get<Barrier>(solid).blocks) continue;
    const Outline box = outline_of(world, solid);
    for (const EntityId id : world.entities().all()) {
      const Ground* place = on_ground(world, id);
      if (place == nullptr || place->floor != box.floor || world.has<Barrier>(id) ||
          world.has<Away>(id)) {
        continue;
      }
      const double x = std::abs(place->at.x - box.centre.x) - box.half.x;
      const double y = std::abs(place->at.y - box.centre.y) - box.half.y;
      const double radius = world.part<Body>(id) != nullptr ? world.part<Body>(id)->half.x : 0;
      if ((x < 0 && y < 0) || std::hypot(std::max(x, 0.0), std::max(y, 0.0)) < radius - 1e-5)
        return fmt::format("{} is in {}", world.type_of(id).name, world.type_of(solid).name);
    }
  }
  return "";
}

class InsideSolids : public testing::Test {
 protected:
  std::string overlap() { return first_overlap(game.world()); }

  Scenario game{{.content = loft, .map = "loft"}};
  Actor& ada = game.join("ada", {2, 2});
};

TEST_F(InsideSolids, OneWhoFallsOntoACrateLandsBesideItAndCanBeHit) {
  game.spawn("ammo_crate", {10.2, 5});
  game.teleport(ada, {9.9, 5}, 1);
  ada.walk({1, 0});
  game.step();
  ada.stop();
  ASSERT_EQ(game.number(ada, "floor"), 0);
  EXPECT_EQ(overlap(), "");
  EXPECT_LT(distance(game.position(ada), {10, 5}), 0.7);

  auto& bob = game.join("bob", {6, game.number(ada, "y")});
  game.give(bob, "magnum");
  bob.use();
  game.run(500ms);
  EXPECT_EQ(game.number(ada, "health"), 8);
}

TEST_F(InsideSolids, ArrivalsStandBesideATableOnTheStart) {
  auto& away = game.join("away", {5.5, 5.5});
  away.client.leave();
  game.step(3);
  game.spawn("table", {5.5, 5.5});
  game.rejoin(away);
  EXPECT_EQ(overlap(), "");
  game.connect({.name = "new"});
  game.set(ada, "health", 0);
  game.run(4s);
  EXPECT_EQ(overlap(), "");
  EXPECT_LT(distance(game.position(ada), {5.5, 5.5}), 1);
  ASSERT_EQ(game.count("player"), 3);
}

TEST_F(InsideSolids, ADoorPushesAnItemOutOfItsWay) {
  const auto door = game.spawn("door", {15.5, 5.5});
  game.set(door, "facing", 90);
  game.value(fmt::format("set {} open true", raw(door)));
  const auto knife = game.spawn("knife", {15.45, 5.5});
  EXPECT_EQ(game.position(knife), (Vec2{15.45, 5.5}));
  game.value(fmt::format("set {} open false", raw(door)));
  EXPECT_EQ(overlap(), "");
  game.teleport(ada, {14.4, 5.5});
  game.step();
  EXPECT_EQ(game.holder(knife), ada);
}

TEST_F(InsideSolids, NothingIsPushedThroughAWall) {
  game.teleport(ada, {14.65, 2});
  const auto knife = game.spawn("knife", {14.95, 9});
  game.spawn("table", {14.1, 2});
  for (const double y : {7.0, 8.0, 9.0, 10.0, 11.0}) game.spawn("table", {14.1, y});
  EXPECT_EQ(overlap(), "");
  EXPECT_LT(game.number(ada, "x"), 15);
  EXPECT_LT(game.number(knife, "x"), 15);
}

TEST_F(InsideSolids, WhatABrokenChestSpillsStaysWhereItStood) {
  const auto chest = game.spawn("chest", {8, 8});
  const auto knife = game.give(chest, "knife");
  game.set(chest, "health", 0);
  EXPECT_EQ(game.position(knife), (Vec2{8, 8}));
}

TEST_F(InsideSolids, AReloadThatGrowsOnePushesThingsOut) {
  game.spawn("chair", {3, 2});
  game.spawn("plank", {3.5, 2});
  game.edit("more.toml", "[patch.'base:chair'.body]\nsize = [3, 3]");
  ASSERT_TRUE(game.simulation().reload());
  EXPECT_EQ(overlap(), "");
}

TEST(Solids, OneThatFillsTheMapLeavesThingsWhereTheyAre) {
  Scenario game({.content = "[map.cell]\nsize = [1, 1]", .map = "cell"});
  const auto knife = game.spawn("knife", {0.5, 0.5});
  game.spawn("table", {0.5, 0.5});
  game.step();
  EXPECT_EQ(game.position(knife), (Vec2{0.5, 0.5}));
}

TEST(Solids, HoldNothingWhateverHappens) {
  constexpr std::array solids{"table", "chair", "ammo_crate", "door", "chest"};
  constexpr std::array others{"knife", "plank", "turret", "goblin", "magnum_pad"};
  constexpr std::array gear{"grenade", "bat", "shotgun"};
  constexpr std::array actions{"use", "press drop", "release drop", "interact"};
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Scenario game({.content = loft, .map = "loft", .seed = seed, .audits = false});
    Random random(seed);
    const auto any_of = [&](const auto& list) { return list[random.below(list.size())]; };
    const auto spot = [&] {
      const double x = random.between(1, 17);
      const double y = random.between(2, 10);
      return fmt::format("{:.2f} {:.2f} {}", x, y, random.below(2));
    };
    for (const char* name : {"a", "b", "c", "d"}) game.value(fmt::format("player {} 8 5 1", name));
    for (int turn = 0; turn < 1500; ++turn) {
      const char player = static_cast<char>('a' + random.below(4));
      const auto anything = raw(any_of(game.world().entities().all()));
      const std::string place = spot();
      const std::array commands{
          fmt::format("spawn {} {}", any_of(solids), place),
          fmt::format("spawn {} {}", any_of(others), place),
          fmt::format("teleport {} {}", anything, place),
          fmt::format("teleport {} {}", player, place),
          fmt::format("set {} facing {}", anything, 90 * random.below(4)),
          fmt::format("set {} open {}", anything, random.chance(0.5)),
          fmt::format("set {} health 0", anything),
          fmt::format("give {} {}", player, any_of(gear)),
          fmt::format("input {} move {:.1f} 0.2", player, random.between(-1, 1)),
          fmt::format("input {} aim {}", player, random.below(360)),
          fmt::format("input {} {}", player, any_of(actions)),
          fmt::format("input {} {}", player, any_of(actions))};
      const bool is_crowded = game.world().entities().count() > 70 && anything > 4;
      const std::string command =
          is_crowded ? fmt::format("despawn {}", anything) : any_of(commands);
      game.ask(command);
      ASSERT_EQ(first_overlap(game.world()), "") << "seed " << seed << ", after " << command;
      game.step();
      ASSERT_EQ(first_overlap(game.world()), "") << "seed " << seed << ", turn " << turn;
    }
  }
}

}  // namespace
}  // namespace patina

// Walking, picking up, dropping and pads.

#include <gmock/gmock.h>

#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* oddments = R"(
  [item.sword]
  carry = { group = "swords", limit = 1 }
  [item.splinter]
  auto_pickup = false
  [object.rack]
  inventory = { slots = 4 }
  pickup = {}
  [object.armoury]
  inventory = { slots = 4 }
  pickup = { template = "magnum", count = 5 }
  [condition.winded]
  modifiers = { speed = { multiplier = 0.5 } }
  [map.corner]
  plan = """
.#.
#..
..@
"""
)";

TEST(Walking, IsFiveMetresASecondInAnyDirectionAndStopsAtWalls) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  ada.walk({3, 4});
  game.run(1s);
  EXPECT_NEAR(distance(game.position(ada), {10, 10}), 5, 1e-9);
  game.teleport(ada, {48, 50});
  ada.walk({1, 0});
  game.run(2s);
  EXPECT_NEAR(game.number(ada, "x"), 49.65, 1e-9);
  game.teleport(ada, {48, 50}, 1);
  game.run(1s);
  EXPECT_NEAR(game.number(ada, "x"), 53, 1e-9) << "the wall is on floor 0 alone";
}

TEST(Walking, AConditionChangesTheSpeedAndTheClientPredictsIt) {
  Scenario game({.content = oddments, .link = {.delay = 70ms}});
  auto& ada = game.join("ada", {10, 10});
  game.condition(ada, "winded");
  game.run(1s);
  ada.walk({1, 0});
  for (int tick = 0; tick < 60; ++tick) {
    game.step();
    EXPECT_LT(ada.client.prediction().last_correction(), 0.02);
  }
  ada.stop();
  game.run(1s);
  EXPECT_NEAR(game.number(ada, "x"), 15, 1e-9);
}

TEST(PickUp, IsAutomaticAtOneMetreOrLess) {
  Scenario game;
  auto& ada = game.join("ada", {10.1, 10});
  const auto edge = game.spawn("magnum", {11.1, 10});
  const auto slanted = game.spawn("magnum", {10.7, 10.8});
  const auto beyond = game.spawn("magnum", {10.1, 11.001});
  EXPECT_EQ(game.location(edge), "ground") << "a command triggers no pick-up";
  game.step();
  EXPECT_EQ(game.holder(edge), ada);
  EXPECT_EQ(game.holder(slanted), ada);
  EXPECT_EQ(game.location(beyond), "ground");
}

TEST(PickUp, EquipsIntoEmptyHandsOtherwiseStoresAndWithoutRoomLeavesTheItem) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  std::vector<EntityId> guns;
  for (const double x : {12, 14, 16, 18}) guns.push_back(game.spawn("magnum", {x, 10}));
  ada.walk({1, 0});
  game.run(3s);
  EXPECT_EQ(game.location(guns[0]), "equipped");
  EXPECT_EQ(game.location(guns[1]), "stored");
  EXPECT_EQ(game.location(guns[2]), "stored");
  EXPECT_EQ(game.location(guns[3]), "ground");
  EXPECT_EQ(game.position(guns[3]), (Vec2{18, 10}));
}

TEST(PickUp, NeverPassesAWallOrAFloor) {
  Scenario game({.content = oddments, .map = "corner"});
  auto& ada = game.join("ada", {0.65, 2.35});
  const auto behind = game.spawn("magnum", {1.2, 1.8});
  ada.interact();
  game.step();
  EXPECT_EQ(game.location(behind), "ground");

  Scenario storeys;
  auto& bob = storeys.join("bob", {10, 10});
  const auto above = storeys.spawn("magnum", {10, 10}, 1);
  bob.interact();
  storeys.step();
  EXPECT_EQ(storeys.location(above), "ground");
}

TEST(PickUp, GoesToTheNearerAndThenToTheLowerId) {
  Scenario game;
  auto& ada = game.join("ada", {10.7, 10});
  auto& bob = game.join("bob", {9.3, 10});
  const auto nearer_bob = game.spawn("magnum", {9.9, 10});
  const auto between = game.spawn("magnum", {10, 10});
  game.step();
  EXPECT_EQ(game.holder(nearer_bob), bob);
  EXPECT_EQ(game.holder(between), ada);
  EXPECT_THAT(bob.items_of(ada), ElementsAre(between));
}

TEST(PickUp, TheFartherGetsWhatTheNearerHasNoRoomFor) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  auto& bob = game.join("bob", {11, 10});
  game.give(ada, "magnum");
  game.give(ada, "magnum");
  const auto first = game.spawn("rifle", {10.1, 10});
  const auto second = game.spawn("rifle", {10.2, 10});
  game.step();
  EXPECT_EQ(game.holder(first), ada);
  EXPECT_EQ(game.holder(second), bob);
}

TEST(Drop, LandsAtTheFeetEmptiesTheHandsAndStaysUntilOneHasLeftItsRange) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  const auto magnum = game.give(ada, "magnum");
  const auto rifle = game.give(ada, "rifle");
  ada.drop();
  game.run(1s);
  EXPECT_EQ(game.location(magnum), "ground");
  EXPECT_EQ(game.position(magnum), (Vec2{10, 10}));
  EXPECT_EQ(game.location(rifle), "stored");

  for (const auto& [ticks, location] : {std::pair{6, "ground"}, {7, "equipped"}}) {
    ada.walk({1, 0});
    game.step(ticks);
    ada.walk({-1, 0});
    game.step(ticks);
    EXPECT_EQ(game.location(magnum), location) << "after " << ticks << " steps away";
  }
}

TEST(Drop, ATeleportAwayAlsoLeavesItsRangeAndOthersMayTakeItAtOnce) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  auto& bob = game.join("bob", {20, 10});
  const auto magnum = game.give(ada, "magnum");
  ada.drop();
  game.step();
  game.teleport(ada, {30, 30});
  game.teleport(ada, {10, 10});
  game.step();
  EXPECT_EQ(game.holder(magnum), ada);

  game.teleport(magnum, {10.5, 10});
  game.step();
  EXPECT_EQ(game.holder(magnum), ada) << "she did not drop it herself";

  game.teleport(bob, {10.5, 10});
  ada.drop();
  game.step();
  EXPECT_EQ(game.holder(magnum), bob);
}

TEST(Interact, WithNothingAheadTakesTheNearestAndSwapsItWithTheHeldOneIfNeedBe) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  const auto held_before = game.give(ada, "magnum");
  game.give(ada, "magnum");
  game.give(ada, "magnum");
  const auto farther = game.spawn("rifle", {9.2, 10});
  const auto nearer = game.spawn("rifle", {10, 10.4});
  ada.interact();
  game.run(1s);
  EXPECT_EQ(game.location(nearer), "equipped");
  EXPECT_EQ(game.number(nearer, "slot"), 1);
  EXPECT_EQ(game.location(farther), "ground");
  EXPECT_EQ(game.location(held_before), "ground");
  EXPECT_EQ(game.position(held_before), (Vec2{10, 10}));
}

TEST(Interact, OfTwoWhoPressInOneTickTheNearerGetsIt) {
  Scenario game({.content = oddments});
  auto& ada = game.join("ada", {10, 10});
  auto& bob = game.join("bob", {11, 10});
  const auto splinter = game.spawn("splinter", {10.6, 10});
  game.run(1s);
  EXPECT_EQ(game.location(splinter), "ground") << "it is never taken automatically";
  ada.interact();
  bob.interact();
  game.step();
  EXPECT_EQ(game.holder(splinter), bob);
}

TEST(CarryGroup, ASecondIsTakenOnlyByHandAndPutsTheFirstOnTheGround) {
  Scenario game({.content = oddments});
  auto& ada = game.join("ada", {10, 10});
  const auto magnum = game.give(ada, "magnum");
  const auto first = game.give(ada, "sword");
  EXPECT_THAT(game.error("give ada sword"), HasSubstr("'swords'"));
  const auto second = game.spawn("sword", {10.5, 10});
  game.run(1s);
  EXPECT_EQ(game.location(second), "ground");
  ada.interact();
  game.run(1s);
  EXPECT_EQ(game.location(first), "ground");
  EXPECT_EQ(game.location(second), "stored");
  EXPECT_EQ(game.location(magnum), "equipped");
}

TEST(Pad, OffersFreshItemsAndRespawnsThem) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  const auto pad = game.spawn("magnum_pad", {10.5, 10});
  game.step();
  EXPECT_EQ(ada.number(pad, "stock"), 0);
  EXPECT_TRUE(ada.look_of(pad).pad);
  EXPECT_EQ(game.number(ada.items_of(ada).at(0), "ammo"), 12);
  EXPECT_EQ(game.run_until([&] { return game.count("magnum") == 2; }), 120);
  game.run(60s);
  EXPECT_EQ(game.count("magnum"), 3);
  EXPECT_EQ(game.number(pad, "stock"), 1) << "what does not fit stays";
}

TEST(Pad, OffersTheInstancesThatItStoresWithTheirState) {
  Scenario game({.content = oddments});
  const auto rack = game.spawn("rack", {20, 10});
  const auto used = game.give(rack, "magnum");
  game.set(used, "loaded", 2);
  const auto splinter = game.give(rack, "splinter");
  game.run(10s);
  auto& ada = game.join("ada", {20, 10});
  game.step();
  EXPECT_EQ(game.holder(used), ada);
  EXPECT_EQ(game.number(used, "ammo"), 8);
  EXPECT_FALSE(game.rusty(used));
  EXPECT_EQ(game.holder(splinter), rack);
}

TEST(Pad, OffersBothAndKeepsWhatDoesNotFit) {
  Scenario game({.content = oddments});
  auto& ada = game.join("ada", {10, 10});
  const auto armoury = game.spawn("armoury", {10, 10});
  const auto rifle = game.give(armoury, "rifle");
  game.step();
  EXPECT_EQ(game.location(rifle), "equipped");
  EXPECT_EQ(game.count("magnum"), 2);
  EXPECT_EQ(game.number(armoury, "stock"), 3);
  ada.interact();
  game.run(60s);
  EXPECT_EQ(game.location(rifle), "ground");
  EXPECT_EQ(game.number(armoury, "stock"), 2) << "without 'respawn' it is never refilled";
}

}  // namespace
}  // namespace patina

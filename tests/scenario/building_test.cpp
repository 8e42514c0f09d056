// Throwing, floors, doors and chests, in a house of two floors.

#include <gmock/gmock.h>

#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::ElementsAre;

// Floor 1 is open air from x = 30 on.
constexpr const char* house = R"(
  [map.house]
  size = [60, 30]
  floors = 2
  walls = [{ x = 20, y = 0, height = 10 }, { x = 20, y = 11, height = 9 }]
  stairs = [{ x = 5, y = 20, height = 2 }]
  air = [{ x = 30, y = 0, width = 30, height = 30, floor = 1 }]
  starts = [{ x = 1, y = 28 }]
)";

class Building : public testing::Test {
 protected:
  // Gives how far it went.
  double throw_for(Ticks hold, EntityId item) {
    ada.press(Button::drop);
    game.step(hold);
    ada.release(Button::drop);
    game.run(2500ms);
    return distance(game.position(item), game.position(ada));
  }
  void walk(Vec2 direction, Time time) {
    ada.walk(direction);
    game.run(time);
    ada.stop();
    game.step();
  }
  void interact() {
    ada.interact();
    game.step();
  }
  void transfer(EntityId item) {
    ada.request("transfer", {item});
    game.step();
  }
  EntityId door() {
    const auto id = game.spawn("door", {20.5, 10.5});
    game.set(id, "facing", 90);
    return id;
  }

  Scenario game{{.content = house, .map = "house"}};
  Actor& ada = game.join("ada", {2, 25});
};

using Throwing = Building;
using Floors = Building;
using Doors = Building;
using Chests = Building;

TEST_F(Throwing, ALongerHoldThrowsFartherUpToOneSecondAndATapDrops) {
  std::vector<double> metres;
  for (const Ticks hold : {3, 10, 20, 30, 90}) {
    const auto magnum = game.give(ada, "magnum");
    metres.push_back(throw_for(hold, magnum));
    game.despawn(magnum);
  }
  EXPECT_EQ(metres[0], 0);
  EXPECT_GT(metres[1], 3);
  EXPECT_GT(metres[2], metres[1] + 2);
  EXPECT_GT(metres[3], metres[2] + 2);
  EXPECT_EQ(metres[4], metres[3]);
}

TEST_F(Throwing, TheServerTimesTheHoldAndTellsTheClientForItsBar) {
  const auto magnum = game.give(ada, "magnum");
  ada.press(Button::drop);
  game.run(500ms);
  EXPECT_EQ(game.location(magnum), "equipped");
  EXPECT_EQ(ada.number(ada, "windup_full") - ada.number(ada, "windup_start"), 30);
  ada.select(2);
  game.step();
  ada.release(Button::drop);
  game.run(1s);
  EXPECT_EQ(game.location(magnum), "stored") << "putting it away ends the throw";
}

TEST_F(Throwing, EndsWithAnItemThatIsUsedUpMeanwhile) {
  game.give(ada, "healing_potion");
  ada.press(Button::drop);
  game.run(500ms);
  ada.use();
  game.step();
  ASSERT_EQ(game.count("healing_potion"), 0);
  EXPECT_EQ(ada.number(ada, "windup_start"), 0);

  ada.release(Button::drop);
  game.step();
  const auto magnum = game.give(ada, "magnum");
  ada.walk({1, 0});
  game.step();
  EXPECT_EQ(game.location(magnum), "equipped");
}

TEST_F(Throwing, WhatIsInFlightIsNotTakenAndCountsAsOnTheGround) {
  auto& bob = game.join("bob", {4, 25.8});
  const auto magnum = game.give(ada, "magnum");
  ada.press(Button::drop);
  game.run(1s);
  ada.release(Button::drop);
  for (int tick = 0; tick < 15; ++tick) {
    bob.interact();
    game.step();
  }
  EXPECT_EQ(game.text(magnum, "in_flight"), "true");
  EXPECT_EQ(game.number(magnum, "ground_seconds"), 0.5);
  game.run(3s);
  EXPECT_TRUE(game.in_sync(bob));
  game.teleport(bob, game.position(magnum));
  game.step();
  EXPECT_EQ(game.holder(magnum), bob);
}

TEST_F(Throwing, AnItemBouncesOffWallsAndBodiesAndHurtsNobody) {
  game.teleport(ada, {19.65, 5});
  const auto at_wall = game.give(ada, "plank");
  throw_for(30, at_wall);
  EXPECT_LT(game.number(at_wall, "x"), 19);

  game.teleport(ada, {2, 25});
  const auto dummy = game.spawn("player", {6, 25});
  const auto at_body = game.give(ada, "plank");
  throw_for(30, at_body);
  EXPECT_LT(game.number(at_body, "x"), 5.6);
  EXPECT_EQ(game.number(dummy, "health"), 10);
}

TEST_F(Floors, StairsLeadUpAndDownAndTheClientPredictsIt) {
  game.teleport(ada, {5.5, 18.1});
  game.step();
  ada.walk({0, 1});
  for (int tick = 0; tick < 30; ++tick) {
    game.step();
    ASSERT_EQ(ada.client.drawn(ada.view_of(ada)).floor, game.number(ada, "floor"));
  }
  EXPECT_EQ(game.number(ada, "floor"), 1);
  walk({0, -1}, 1s);
  EXPECT_EQ(game.number(ada, "floor"), 0);
}

TEST_F(Floors, WhatGoesOverAnOpenEdgeFalls) {
  game.teleport(ada, {27, 15}, 1);
  const auto magnum = game.give(ada, "magnum");
  const auto below = game.spawn("player", {45, 15});
  const auto underfoot = game.spawn("player", {29, 15});
  ada.use();
  game.run(1s);
  EXPECT_EQ(game.number(below, "health"), 8);
  EXPECT_EQ(game.number(underfoot, "health"), 10);

  EXPECT_GT(throw_for(30, magnum), 8);
  EXPECT_EQ(game.number(magnum, "floor"), 0);
  walk({1, 0}, 1s);
  EXPECT_EQ(game.number(ada, "floor"), 0);
  EXPECT_EQ(game.number(game.spawn("rifle", {50, 5}, 1), "floor"), 0);
}

TEST_F(Doors, AClosedOneStopsWalkersReachShotsAndBlastsAndAnOpenOneDoesNot) {
  const auto id = door();
  game.teleport(ada, {18, 10.5});
  const auto magnum = game.give(ada, "magnum");
  const auto beyond = game.spawn("rifle", {20.8, 10.5});
  const auto dummy = game.spawn("player", {23, 10.5});
  ada.use();
  walk({1, 0}, 1s);
  EXPECT_NEAR(game.number(ada, "x"), 20.05, 1e-9);
  EXPECT_NEAR(ada.client.drawn(ada.view_of(ada)).at.x, 20.05, 0.02);
  EXPECT_EQ(game.location(beyond), "ground");
  EXPECT_EQ(game.number(id, "health"), 10);

  interact();
  EXPECT_EQ(ada.number(id, "solid"), 0);
  EXPECT_EQ(game.holder(beyond), ada);
  ada.use();
  game.run(1s);
  EXPECT_EQ(game.number(dummy, "health"), 8);

  game.value(fmt::format("set {} open false", raw(id)));
  game.despawn(magnum);
  const auto grenade = game.give(ada, "grenade");
  ada.use();
  game.step();
  game.teleport(grenade, {20, 10.5});
  game.teleport(ada, {2, 2});
  game.run(4s);
  EXPECT_EQ(game.count("door"), 0);
  EXPECT_EQ(game.number(dummy, "health"), 8);
}

TEST_F(Doors, DoNotCloseOnSomeone) {
  const auto id = door();
  game.teleport(ada, {19.8, 10.5});
  interact();
  walk({1, 0}, 100ms);
  interact();
  EXPECT_EQ(game.text(id, "open"), "true");
  walk({1, 0}, 200ms);
  interact();
  EXPECT_EQ(game.text(id, "open"), "false");
}

TEST_F(Chests, ItemsGoInAndOutWithTheirStateOnlyWhileOpen) {
  const auto chest = game.spawn("chest", {3.2, 25});
  const auto banana = game.give(chest, "banana");
  const auto magnum = game.give(ada, "magnum");
  game.set(magnum, "loaded", 2);
  transfer(banana);
  EXPECT_EQ(game.holder(banana), chest);

  interact();
  EXPECT_EQ(ada.number(chest, "browsers"), 1);
  transfer(magnum);
  transfer(banana);
  EXPECT_THAT(ada.items_of(chest), ElementsAre(magnum));
  EXPECT_EQ(game.number(magnum, "slot"), 4) << "beside the banana's three columns";
  EXPECT_EQ(game.location(banana), "equipped");
  transfer(game.spawn("plank", {2, 25}));
  transfer(chest);
  EXPECT_EQ(game.number(chest, "carried"), 1);

  walk({0, 1}, 600ms);
  EXPECT_EQ(ada.number(chest, "browsers"), 0);
  transfer(magnum);
  game.run(10s);
  EXPECT_EQ(game.holder(magnum), chest);
  EXPECT_EQ(game.number(magnum, "ammo"), 8);
  EXPECT_FALSE(game.rusty(magnum));
}

TEST_F(Chests, TakeOnlyWhatFitsAndGiveAnItemToOneOfTwo) {
  const auto chest = game.spawn("chest", {3.2, 25});
  const auto first = game.give(chest, "rifle");
  for (int more = 0; more < 3; ++more) game.give(chest, "rifle");
  auto& bob = game.join("bob", {4.4, 25});
  const auto magnum = game.give(ada, "magnum");
  bob.interact();
  interact();
  transfer(magnum);
  EXPECT_EQ(game.holder(magnum), ada);
  bob.request("transfer", {first});
  transfer(first);
  EXPECT_EQ(game.holder(first), ada);
  EXPECT_EQ(game.number(bob, "carried"), 0);
}

TEST_F(Chests, DoNotSkipAChangeOfSlots) {
  game.spawn("chest", {2, 26.2});
  game.give(ada, "knife");
  const auto magnum = game.give(ada, "magnum");
  interact();
  ada.select(2);
  game.step();
  transfer(magnum);
  transfer(magnum);
  const auto fire = [&] {
    ada.use();
    return game.number(magnum, "loaded") < 6;
  };
  EXPECT_EQ(game.run_until(fire), 4);
}

TEST_F(Chests, CannotBeOpenedThroughAWallAndSpillWhenDestroyed) {
  const auto chest = game.spawn("chest", {21.3, 5});
  const auto magnum = game.give(chest, "magnum");
  game.teleport(ada, {20, 5});
  interact();
  EXPECT_EQ(ada.number(chest, "browsers"), 0);
  game.teleport(ada, {22.5, 5});
  interact();
  game.set(chest, "health", 0);
  game.step();
  EXPECT_EQ(game.count("plank"), 3);
  EXPECT_EQ(game.location(magnum), "ground");
  EXPECT_EQ(game.text(ada, "browsing"), "null");
}

}  // namespace
}  // namespace patina

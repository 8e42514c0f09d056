// Explosives: the fuse, the blast, and who gets the credit.

#include <algorithm>
#include <iterator>

#include <gmock/gmock.h>

#include "tests/scenario/combat_fixture.hpp"

namespace patina {
namespace {

using testing::ElementsAre;

constexpr const char* explosives_content = R"(
  [patch."base:player".melee]
  damage = 0
  [item.breacher]
  extends = "grenade"
  explosive = { radius = 8, penetration = 1 }
  [item.stick_bomb]
  extends = "bat"
  explosive = { radius = 3, damage = 4, fuse = 1 }
  [map.two_walls]
  size = [100, 100]
  floors = 2
  walls = [{ x = 50, y = 40, height = 20 }, { x = 53, y = 40, width = 2, height = 20 }]
  starts = [{ x = 2, y = 92 }]
)";

class Explosives : public CombatFixture {
 protected:
  Explosives() : CombatFixture({.content = explosives_content, .map = "two_walls"}) {}
};

TEST_F(Explosives, TheFuseBurnsThreeSecondsWhereverTheGrenadeGoes) {
  const auto grenade = game.give(ada, "grenade");
  game.run(5s);
  EXPECT_EQ(game.text(grenade, "activated"), "false");
  use();
  use(33ms);  // A second use does not light it anew.
  ada.select(2);
  ada.walk({1, 0});
  EXPECT_EQ(game.run_until([&] { return game.count("grenade") == 0; }), 59);
  EXPECT_EQ(health(ada), 0);
}

TEST_F(Explosives, OneInAChestGoesOffAndCountsForWhoeverPutItThere) {
  const auto grenade = game.give(ada, "grenade");
  const auto chest = game.spawn("chest", {11, 10});
  const auto victim = dummy({12, 10});
  use(100ms);
  ada.interact();
  game.step();
  ada.request("transfer", {grenade});
  game.step();
  ASSERT_EQ(game.holder(grenade), chest);
  game.teleport(ada, {30, 10});
  game.run(3s);
  EXPECT_EQ(health(victim), 0);
  EXPECT_EQ(game.number(ada, "kills"), 1);
}

TEST_F(Explosives, ALitOneIsTakenOnlyByHandAndTheLastHolderGetsTheCredit) {
  auto& bob = game.join("bob", {10.5, 10});
  const auto grenade = game.give(ada, "grenade");
  const auto victim = dummy({30.5, 30});
  use(100ms);
  ada.drop();
  game.run(1s);
  EXPECT_EQ(game.location(grenade), "ground");
  bob.interact();
  game.step();
  game.teleport(grenade, {30, 30});
  game.run(2s);
  EXPECT_EQ(game.number(victim, "killer"), raw(EntityId{bob}));
  EXPECT_EQ(game.number(bob, "kills"), 1);
  EXPECT_EQ(game.number(ada, "kills"), 0);
}

TEST_F(Explosives, TheBlastWeakensWithDistanceAndKeepsToItsFloor) {
  const auto grenade = game.give(ada, "grenade");
  use();
  game.teleport(grenade, {30, 30});
  const std::vector targets{dummy({32, 30}), dummy({30, 34}), dummy({30, 25.9}),
                            dummy({30, 30}, 1)};
  game.run(2s);
  std::vector<double> left;
  std::ranges::transform(targets, std::back_inserter(left), [&](auto id) { return health(id); });
  EXPECT_THAT(left, ElementsAre(1.25, 6.5, 10, 10));
}

TEST_F(Explosives, PenetrationIsHowManyWallsTheBlastPasses) {
  const auto one_wall = dummy({52, 50});
  const auto two_walls = dummy({55.5, 50});
  const auto blast = [&](const char* type, Vec2 at) {
    const auto bomb = game.give(ada, type);
    use();
    game.teleport(bomb, at);
    game.run(2s);
  };
  blast("grenade", {49.9, 50});
  EXPECT_EQ(health(one_wall), 10);
  blast("breacher", {49.9, 50});
  EXPECT_EQ(health(one_wall), 0);
  EXPECT_EQ(health(two_walls), 10);
  blast("breacher", {52, 50});
  EXPECT_LT(health(two_walls), 10) << "a thick wall is one wall";
}

TEST_F(Explosives, ATypeMayBeMeleeTooAndABlastExactlyOnAPlayerKnocksAFiniteWay) {
  game.give(ada, "stick_bomb");
  const auto target = dummy({11.5, 10});
  use(500ms);
  EXPECT_EQ(health(target), 7);
  game.run(1s);
  EXPECT_EQ(health(ada), 6);

  game.give(ada, "grenade");
  use(3500ms);
  EXPECT_NEAR(game.number(ada, "x"), 7.5, 1e-9);
  EXPECT_EQ(game.number(ada, "y"), 10);
}

}  // namespace
}  // namespace patina

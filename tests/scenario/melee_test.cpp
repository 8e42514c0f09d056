// Melee weapons: what a swing hits, its damage and knockback, and the debris that it leaves.

#include <gtest/gtest.h>

#include "server/ecs/world.hpp"
#include "tests/scenario/combat_fixture.hpp"

namespace patina {
namespace {

// A player's fists add nothing, so that each blow shows its weapon's own damage.
constexpr const char* melee_content = R"(
  [patch."base:player".melee]
  damage = 0
  [character.knight]
  extends = "player"
  health = { resist = { slash = 0.75 } }
  [item.party_popper]
  gun = { magazine = 1, cooldown = 1 }
  melee = { damage = 3 }
  supply = { effects = { heal = 1 } }
)";

class Melee : public CombatFixture {
 protected:
  Melee() : CombatFixture({.content = melee_content}) {}
};

TEST_F(Melee, HitsAllInItsColliderAndKnocksThemBack) {
  game.give(ada, "bat");
  const std::vector hit{dummy({12, 10}), dummy({11, 11.1})};
  const std::vector missed{dummy({12.1, 10}), dummy({11, 8.8}), dummy({9.5, 10}),
                           dummy({11, 10}, 1)};
  use();
  for (const auto target : hit) EXPECT_EQ(health(target), 7);
  for (const auto target : missed) EXPECT_EQ(health(target), 10);
  EXPECT_NEAR(game.number(hit[0], "x"), 13.5, 1e-9);
}

TEST_F(Melee, KeepsItsTimeBetweenSwingsThroughASwap) {
  game.give(ada, "bat");
  const auto table = game.spawn("table", {12, 10});
  use(33ms);
  ada.select(2);
  game.step();
  ada.select(1);
  const auto swing_again = [&] {
    ada.use();
    return health(table) < 6;
  };
  EXPECT_EQ(game.run_until(swing_again), 20) << "21 ticks after the first";
}

TEST_F(Melee, ATypeMayResistOneDamageTypeAndNotTheOther) {
  game.give(ada, "knife");
  game.give(ada, "bat");
  const auto knight = game.spawn("knight", {11, 10});
  use();
  EXPECT_EQ(health(knight), 9.5);
  ada.select(2);
  game.run(1s);
  use();
  EXPECT_EQ(health(knight), 6.5);
}

TEST_F(Melee, NeitherTheSwingNorTheKnockbackPassesAWall) {
  game.give(ada, "bat");
  game.teleport(ada, {49.65, 50});
  const auto behind = dummy({51.35, 50});
  use();
  EXPECT_EQ(health(behind), 10);
  game.teleport(ada, {48, 50});
  const auto cornered = dummy({49, 50});
  use();
  EXPECT_NEAR(game.number(cornered, "x"), 49.65, 1e-9);
}

TEST_F(Melee, OneUseWorksEveryPartEvenIfItUsesTheItemUp) {
  game.give(ada, "party_popper");
  game.set(ada, "health", 5);
  const auto target = dummy({11.5, 10});
  use();
  EXPECT_EQ(health(target), 10 - 2 - 3);
  EXPECT_EQ(health(ada), 6);
  EXPECT_EQ(game.count("party_popper"), 0);
}

TEST_F(Melee, DestroyedFurnitureLeavesDebrisWithAnEmptyBundle) {
  game.give(ada, "bat");
  const auto chair = game.spawn("chair", {11.2, 10});
  use();
  EXPECT_EQ(ada.number(chair, "health"), 1);
  use();
  EXPECT_FALSE(ada.sees(chair));
  ASSERT_EQ(game.count("plank"), 2);
  ada.walk({1, 0});
  game.step(7);
  ada.stop();
  game.step();
  EXPECT_EQ(game.number(ada, "carried"), 1) << "debris is never taken automatically";
  ada.interact();
  game.step();
  const auto plank = ada.items_of(ada).at(1);
  EXPECT_TRUE(game.world().bundle(plank, Audience::owner).empty());
}

constexpr const char* dummies = R"(
  [character.dummy]
  walker = { speed = 0 }
  health = { max = 100 }
  [character.weakling]
  walker = { speed = 0 }
  inventory = { slots = 1 }
  hands = {}
)";

TEST(Damage, IsTheAttackersBasePlusTheWeapons) {
  Scenario game({.content = dummies});
  auto& ada = game.join("ada", {10, 10});
  const auto dummy = game.spawn("dummy", {11, 10});
  ada.use();
  game.run(1s);
  EXPECT_EQ(game.number(dummy, "health"), 99);
  game.give(ada, "huge_sword");
  ada.use();
  game.step();
  EXPECT_EQ(game.number(dummy, "health"), 95);
}

TEST(Damage, NoBaseCountsAsNothing) {
  Scenario game({.content = dummies});
  const auto weakling = game.spawn("weakling", {10, 10});
  const auto dummy = game.spawn("dummy", {11, 10});
  const std::string use = fmt::format("input {} use", raw(weakling));
  game.value(use);
  game.run(1s);
  EXPECT_EQ(game.number(dummy, "health"), 100);
  game.give(weakling, "shiny_sword");
  game.value(use);
  game.step();
  EXPECT_EQ(game.number(dummy, "health"), 98);
}

}  // namespace
}  // namespace patina

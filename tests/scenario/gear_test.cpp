// What is worn and attached, and the stats that it and conditions modify.

#include "server/game/health/health.hpp"
#include "server/game/stats/modifiers.hpp"
#include "server/mechanics/explosives/explosives.hpp"
#include "tests/support/item_game.hpp"

namespace patina {
namespace {

constexpr const char* gear_content = R"(
  [character.dummy]
  extends = "base:player"
  protection = false
  health = { max = 100 }
  equipment = ["body"]
  [item.armour]
  wearable = { slot = "body" }
  mounts = { plate = { accepts = "plate" } }
  modifiers = { max_health = { flat = 20 } }
  [item.plate]
  tags = ["plate"]
  stack = 5
  modifiers = { resist_pierce = { flat = 0.25 } }
  [item.harness]
  wearable = { slot = "body" }
  modifiers = { damage = { flat = 1 }, cooldown = { multiplier = 0.5 }, magazine = { flat = 9 } }
  [condition.enraged]
  modifiers = { damage = { flat = 5 } }
  [item.drum]
  tags = ["optic"]
  modifiers = { magazine = { flat = 10 } }
)";

// A dummy stands 3 m east of ada, who aims at it.
class Gear : public testing::Test {
 protected:
  Gear() { game.play("spawn dummy 13 10 as dummy; input ada aim 0"); }

  double damage_from(DamageType type) {
    game.play("set dummy health 100");
    harm(game.world(), game.id("dummy"), {8, type});
    return 100 - game.number(game.id("dummy"), "health");
  }
  void change(std::string_view name, const Modifiers& modifiers) {
    ASSERT_TRUE(modify(game.world(), game.id(name), "test", modifiers));
    game.world().settle();
  }
  double damage_of_a_use() {
    game.play("set dummy health 100; input ada use; step 30");
    return 100 - game.number(game.id("dummy"), "health");
  }

  ItemGame game{gear_content};
};

TEST_F(Gear, ProtectsOnlyWhileItIsWorn) {
  game.play("give dummy vest as vest");
  EXPECT_EQ(damage_from(DamageType::blunt), 8);
  game.play("request dummy wear vest");
  EXPECT_EQ(damage_from(DamageType::blunt), 4);
  game.play("request dummy move vest dummy");
  EXPECT_EQ(damage_from(DamageType::blunt), 8);
}

TEST_F(Gear, GoesOnlyInItsOwnSlotAndSwapsWithWhatIsThere) {
  game.play("give dummy hammer as tool; give dummy backpack as bag; give ada rifle as gun");
  EXPECT_REFUSED(game, "request dummy wear tool", "cannot be worn");
  EXPECT_REFUSED(game, "request dummy wear bag", "nowhere to wear");
  game.play("give ada vest as old; request ada wear old; give ada vest as new; give ada key");
  EXPECT_REFUSED(game, "request ada attach new gun", "does not fit");
  EXPECT_REFUSED(game, "request ada wear old", "already there");
  game.play("request ada wear new; expect old slot 2; expect ada damage_taken 0.5");
}

TEST_F(Gear, OneOfAStackIsAttachedAndPassesOnToTheWearer) {
  game.play("give dummy armour as armour; request dummy wear armour");
  game.stack("dummy", "plate", 3, "plates");
  const std::string plate = game.play("request dummy attach plates armour");
  game.play("expect plates quantity 2");
  EXPECT_EQ(damage_from(DamageType::pierce), 6);
  EXPECT_EQ(damage_from(DamageType::slash), 8);
  EXPECT_REFUSED(game, "request dummy merge plates " + plate, "full");
  game.play("despawn " + plate);
  EXPECT_EQ(damage_from(DamageType::pierce), 8);
}

TEST_F(Gear, AHigherMaximumHealsNothingAndALowerOneCaps) {
  game.play("give dummy armour as armour; request dummy wear armour");
  game.play("expect dummy max_health 120; expect dummy health 100; set dummy health 120");
  game.play("despawn armour; expect dummy health 100");
}

TEST_F(Gear, ASmallerMagazineLosesNoRound) {
  game.play("give ada rifle as gun; give ada drum as drum; request ada attach drum gun");
  game.play("step 10; input ada reload; step 50; expect gun loaded 40; expect gun spare 20");
  game.play("request ada drop drum; expect gun loaded 30; expect gun spare 30");
}

TEST_F(Gear, FallsAtDeathAndIsSeenByOthersWithoutWhatIsInIt) {
  Actor& cy = game.join("cy", {15, 15});
  game.play(R"(give ada backpack as bag; request ada wear bag; give bag coin as money
               give ada rifle as gun; give ada scope as sight; request ada attach sight gun)");
  game.step(3);
  EXPECT_TRUE(cy.sees(game.id("bag")));
  EXPECT_TRUE(cy.sees(game.id("sight")));
  EXPECT_FALSE(cy.sees(game.id("money")));
  game.play("set ada health 0; expect bag location ground; expect money holder bag");
  game.play("expect sight holder gun; expect gun cooldown 0.6");
}

TEST_F(Gear, AGunFollowsItsDamageAndItsRange) {
  game.play("give ada magnum as gun");
  EXPECT_EQ(damage_of_a_use(), 2);
  change("gun", {{"damage", {1, 2}}});
  EXPECT_EQ(damage_of_a_use(), 6);
  change("gun", {{"range", {0, 0}}});
  EXPECT_EQ(damage_of_a_use(), 0);
}

TEST_F(Gear, AGunFollowsItsSpreadAndItsInaccuracy) {
  game.play("give ada shotgun as gun; teleport dummy 18 10");
  EXPECT_LT(damage_of_a_use(), 7);
  change("gun", {{"spread", {0, 0}}});
  game.play("teleport dummy 18 10");
  EXPECT_EQ(damage_of_a_use(), 7);
  change("gun", {{"spread", {0, 0}}, {"inaccuracy", {180, 1}}});
  EXPECT_LT(damage_of_a_use() + damage_of_a_use(), 14);
}

TEST_F(Gear, ASpreadScattersTheShotsOfASingleProjectile) {
  game.play("give ada magnum as gun");
  change("gun", {{"spread", {360, 1}}});
  EXPECT_LT(damage_of_a_use() + damage_of_a_use() + damage_of_a_use(), 6);
}

TEST_F(Gear, WhatIsWornModifiesTheGunInTheHands) {
  game.play("give ada magnum as gun; give ada harness as harness; give ada magnum as stored");
  const double magazine = game.number(game.id("gun"), "magazine");
  game.play("request ada wear harness; expect gun cooldown 0.25; expect stored cooldown 0.5");
  EXPECT_EQ(damage_of_a_use(), 3);
  EXPECT_EQ(game.number(game.id("gun"), "magazine"), magazine);
  game.play("request ada drop harness; expect gun cooldown 0.5");
}

TEST_F(Gear, WhatIsWornAddsToASwingOnce) {
  game.play("give ada bat; give ada harness as harness; request ada wear harness");
  game.play("teleport dummy 11 10");
  EXPECT_EQ(damage_of_a_use(), 5);
}

TEST_F(Gear, ACharactersConditionLeavesItsGunAlone) {
  game.play("give ada magnum; condition ada enraged on");
  EXPECT_EQ(damage_of_a_use(), 2);
}

TEST_F(Gear, AProjectileFollowsItsSpeed) {
  game.play("give ada magnum as gun; teleport dummy 16 10");
  change("gun", {{"projectile_speed", {0, 0}}, {"range", {0, 1}}});
  EXPECT_EQ(damage_of_a_use(), 0);
  game.play("step 180; expect dummy health 98");
}

TEST_F(Gear, AFuseFollowsItsStat) {
  game.play("give ada grenade as bomb");
  change("bomb", {{"fuse", {0, 0}}});
  game.play("input ada use; step 3");
  EXPECT_EQ(game.total("grenade"), 0);
}

TEST_F(Gear, AChangeOfSlotsFollowsItsStat) {
  game.play("give ada key; give ada magnum");
  change("ada", {{"swap", {2, 1}}});
  game.play("input ada select 2; step 30");
  EXPECT_EQ(damage_of_a_use(), 0);
  game.play("step 10");
  EXPECT_EQ(damage_of_a_use(), 2);
}

TEST_F(Gear, ReachFollowsItsStatUpToTheLimit) {
  game.play("spawn key 10 7 as near; spawn key 27 10 as far; step 2; expect near location ground");
  change("ada", {{"reach", {1e9, 1}}});
  game.play("step 2; expect near holder ada; expect far location ground");
}

TEST_F(Gear, AKnockbackFollowsItsStatUpToTheLimit) {
  game.play("give ada bat as bat; teleport dummy 11 10");
  change("bat", {{"knockback", {1e12, 1}}});
  EXPECT_EQ(damage_of_a_use(), 4);
  game.play("step 60");
  EXPECT_NEAR(game.number(game.id("dummy"), "x"), 31, 1);
}

TEST_F(Gear, ABlastFollowsItsDamageAndItsRadius) {
  game.play("give ada grenade as bomb; teleport dummy 16 10");
  change("bomb", {{"blast_radius", {0, 3}}, {"blast_damage", {0, 4}}});
  game.play("input ada use; step 100");
  EXPECT_LT(game.number(game.id("dummy"), "health"), 100 - 14);
}

TEST_F(Gear, TheDangerOfALitFuseReachesAsFarAsItsBlastWill) {
  game.play("give ada grenade as bomb; teleport dummy 10 28; input ada use; step 20");
  EXPECT_FALSE(is_near_lit_fuse(game.world(), game.id("dummy")));
  change("bomb", {{"blast_radius", {0, 10}}});
  EXPECT_TRUE(is_near_lit_fuse(game.world(), game.id("dummy")));
}

TEST_F(Gear, TheMostModifiersWithTheLongestNamesReachAClient) {
  Actor& cy = game.join("cy", {15, 15});
  const auto add = [&](std::size_t number) {
    return modify(game.world(), cy, fmt::format("{:x<{}}", number, max_source_bytes),
                  {{"damage_taken", {0.1, 0.9}}}, 1000);
  };
  for (std::size_t number = 0; number < max_own_modifiers; ++number) ASSERT_TRUE(add(number));
  EXPECT_FALSE(add(max_own_modifiers));
  game.step(20);
  EXPECT_FALSE(cy.ended()) << cy.client.farewell();
  EXPECT_TRUE(game.in_sync(cy));
}

TEST(TimedConditions, EndOnTimeAndStartAfreshWhenGivenAgain) {
  ItemGame game;
  game.play("condition ada hasted on; step 20; condition ada hasted on; step 29");
  game.play("expect ada speed 10; step 1; expect ada speed 5");
  game.stack("ada", "coin", 4, "purse");
  game.play("condition purse hasted on; step 10");
  const std::string part = game.play("request ada split purse 1");
  game.play("step 19; expect " + part + " hasted true; step 1; expect " + part + " hasted false");
}

TEST(TimedConditions, AnItemThatNeverWearsOutGivesOneAndAnotherCuresIt) {
  ItemGame game(R"(
    [item.flute]
    supply = { wear = 0, effects = { condition = "hasted" } }
    [item.sedative]
    supply = { effects = { cure = "hasted" } })");
  game.play("give ada flute as flute");
  for (int use = 0; use < 3; ++use)
    game.play("step 40; expect ada hasted false; input ada use; step 1; expect ada hasted true");
  game.play("despawn flute; give ada sedative; input ada use; step 1; expect ada hasted false");
}

}  // namespace
}  // namespace patina

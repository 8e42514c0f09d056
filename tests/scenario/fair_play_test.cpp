// Leaving a fight, protection on arrival, players' colours, and the team of an attack.

#include <set>

#include <gmock/gmock.h>

#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::HasSubstr;

class FairPlay : public testing::Test {
 protected:
  bool is_away(EntityId who) { return game.text(who, "away") == "true"; }
  Ticks ticks_until_away(EntityId who) {
    return game.run_until([&] { return is_away(who); });
  }
  double protection_of(EntityId who) { return game.number(who, "protected_seconds"); }
  // By one who stands west of it, and is then gone.
  void punch(EntityId victim) {
    const Vec2 at = game.position(victim);
    game.value(fmt::format("player thug {} {}", at.x - 0.8, at.y));
    game.value("input thug use");
    game.step();
    game.value("despawn thug");
  }
  void respawn(EntityId who) {
    game.set(who, "health", 0);
    game.run_until([&] { return game.number(who, "health") > 0; });
  }
  // It explodes 3 s later, wherever `bomb` then is.
  void light_bomb() {
    game.play("player bomber 80 20; give bomber grenade as bomb; input bomber use");
    game.step();
  }

  Scenario game{{.content = R"(
    [character.pitcher]
    extends = "base:player"
    thrower = { projectile = "rock" }
    [projectile.rock]
    damage = 3
    [item.slow_gun]
    extends = "base:magnum"
    gun = { speed = 10 }
  )"}};
  Actor& ada = game.join("ada", {10, 10});
  const EntityId id = ada;
};

using Lingering = FairPlay;
using Protection = FairPlay;
using OwnColors = FairPlay;
using AttackTeams = FairPlay;

TEST_F(Lingering, OneWhoLightsAGrenadeAndQuitsDiesOfIt) {
  game.play("player bob 11 10; give ada grenade");
  ada.use();
  game.step();
  ada.client.leave();
  EXPECT_NEAR(static_cast<double>(ticks_until_away(id)), 90, 2) << "the dead go at once";
  EXPECT_EQ(game.number(id, "deaths"), 1);
  EXPECT_EQ(game.value("get bob deaths"), "1");
}

TEST_F(Lingering, OutOfAFightOneLeavesAtOnce) {
  punch(id);
  game.run(5s);
  game.give(id, "banana");
  ada.use();
  game.step();
  ada.client.leave();
  EXPECT_LE(ticks_until_away(id), 2);
}

TEST_F(Lingering, OneWhoWasHurtStandsStillForFiveSecondsAndTakesNothing) {
  punch(id);
  game.run(4s);
  ada.walk({1, 0});
  game.step();
  ada.client.leave();
  game.step(2);
  const Vec2 place = game.position(id);
  const auto knife = game.spawn("knife", place);
  EXPECT_NEAR(static_cast<double>(ticks_until_away(id)), 148, 1);
  EXPECT_EQ(game.position(id), place);
  EXPECT_EQ(game.location(knife), "ground");
}

TEST_F(Lingering, AnothersGrenadeNearbyCounts) {
  light_bomb();
  game.play("teleport bomb 13 10");
  ada.client.leave();
  game.run(4s);
  EXPECT_LT(game.number(id, "health"), 10);
}

TEST_F(Lingering, EndsAfterFifteenSecondsHoweverTheAttackGoesOn) {
  punch(id);
  ada.client.leave();
  Ticks ticks = 0;
  for (; !is_away(id) && ticks < 900; ticks += 30) {
    game.set(id, "health", 10);
    punch(id);
    game.step(29);
  }
  EXPECT_EQ(ticks, 450);
}

TEST_F(Lingering, AReconnectTakesTheCharacterOverWithoutProtectionOrAThrow) {
  const auto magnum = game.give(id, "magnum");
  ada.use();
  ada.press(Button::drop);
  game.step(10);
  ada.client.leave();
  game.run(1s);
  ASSERT_FALSE(is_away(id));
  auto& again = game.rejoin(ada);
  EXPECT_EQ(EntityId{again}, id);
  EXPECT_EQ(protection_of(id), 0);
  const auto knife = game.spawn("knife", {12, 10});
  again.walk({1, 0});
  game.run(20s);
  EXPECT_FALSE(is_away(id));
  EXPECT_EQ(game.holder(magnum), id);
  EXPECT_EQ(game.holder(knife), id);
}

TEST_F(Lingering, OutlastsAReloadAndEndsWithItsRule) {
  punch(id);
  ada.client.leave();
  game.run(1s);
  ASSERT_TRUE(game.simulation().reload());
  game.run(1s);
  EXPECT_EQ(game.number(id, "linger_seconds"), 3);
  game.edit("more.toml", "[patch.'base:player']\ncombat = false");
  ASSERT_TRUE(game.simulation().reload());
  EXPECT_EQ(ticks_until_away(id), 1);
}

TEST_F(Protection, AGrenadeAtTheStartDoesNotKillAgain) {
  game.set(id, "health", 0);
  game.step(2);
  light_bomb();
  game.run_until([&] { return game.number(id, "health") > 0; });
  const Vec2 start = game.position(id);
  game.value(fmt::format("teleport bomb {} {}", start.x, start.y));
  game.run(1s);
  ASSERT_EQ(game.count("grenade"), 0);
  EXPECT_EQ(game.number(id, "health"), 10);
  EXPECT_EQ(game.position(id), start) << "nor throws one back";
}

TEST_F(Protection, ANewcomerHasItForFiveSecondsAndOthersSeeThat) {
  game.teleport(ada, {10, 90});
  const Time connected_at = game.now();
  auto& bob = game.connect({.name = "bob"});
  game.run_until([&] { return bob.client.state() == Client::State::playing; });
  punch(bob);
  EXPECT_EQ(game.number(bob, "health"), 10);
  ASSERT_TRUE(game.simulation().reload());
  game.run(connected_at + 4500ms - game.now());
  EXPECT_GT(ada.number(bob, "protected_until"), 0);
  game.run(1s);
  EXPECT_EQ(ada.number(bob, "protected_until"), 0);
  punch(bob);
  EXPECT_EQ(game.number(bob, "health"), 9);
}

TEST_F(Protection, EndsWithAnyAttackAndNotWithEating) {
  for (const std::string item : {"", "magnum", "knife", "banana", "grenade"}) {
    respawn(id);
    game.teleport(id, {30, 10 + 3.0 * game.number(id, "deaths")});
    if (!item.empty()) game.give(id, item);
    ASSERT_GT(protection_of(id), 4);
    ada.use();
    game.step(2);
    EXPECT_EQ(protection_of(id) > 0, item == "banana") << item;
  }
}

TEST_F(Protection, EndsWithTakingUpALitGrenade) {
  respawn(id);
  light_bomb();
  game.teleport(id, {30, 30});
  game.play("teleport bomb 30.5 30");
  ada.interact();
  game.step();
  EXPECT_EQ(protection_of(id), 0);
}

TEST_F(Protection, OnlyALongAbsenceEarnsIt) {
  Actor* visit = &ada;
  for (const Time absence : {1s, 55s, 61s}) {
    visit->client.leave();
    game.run(absence);
    visit = &game.rejoin(*visit);
    EXPECT_EQ(protection_of(id) > 0, absence > 60s);
  }
}

TEST_F(Protection, AnExitGivesItToOneWhoIsNotFleeingAFight) {
  game.spawn("ladder", {10, 10});
  punch(id);
  ada.interact();
  game.step();
  ASSERT_GT(game.number(id, "y"), 90);
  EXPECT_EQ(protection_of(id), 0);
  game.run(5s);
  game.teleport(id, {10, 10});
  ada.interact();
  game.step();
  EXPECT_GT(protection_of(id), 4);
}

TEST_F(Protection, IsNotForOneWhomTheConsolePlaces) {
  game.play("player bob 20 20; expect bob protected_seconds 0; expect ada protected_seconds 0");
}

TEST_F(OwnColors, TwelvePlayersAllDifferAndEachKeepsItsOwn) {
  const double own = game.number(id, "own_color");
  ada.client.leave();
  game.step(3);
  std::set<double> colors{own};
  for (int more = 0; more < 11; ++more) {
    auto& other = game.join("other" + std::to_string(more), {20, 20});
    colors.insert(other.number(other, "own_color"));
  }
  EXPECT_EQ(colors.size(), 12);
  game.rejoin(ada);
  respawn(id);
  ASSERT_TRUE(game.simulation().reload());
  EXPECT_EQ(game.number(id, "own_color"), own);
}

TEST(OwnColorContent, NeedsChoicesOtherThanTheColourThatTheyReplace) {
  EXPECT_THAT(content_errors("[patch.'base:player'.own_color]\nchoices = []"),
              HasSubstr("needs a list of 'choices'"));
  EXPECT_THAT(content_errors("[patch.'base:player'.own_color]\nchoices = ['#3f8fc9']"),
              HasSubstr("the colour that it replaces"));
}

TEST_F(AttackTeams, AGrenadeSparesItsTeamWhateverBecomesOfItsThrower) {
  game.play("player mate 31 30; set mate team red; player foe 27 30; set foe team blue");
  for (const char* fate : {"despawn bomber", "set bomber team green"}) {
    game.play("set foe health 10; teleport foe 27 30; player bomber 80 20");
    game.play("set bomber team red; give bomber grenade as bomb; input bomber use");
    game.step();
    game.play(fmt::format("teleport bomb 30 30; {}", fate));
    ASSERT_TRUE(game.simulation().reload());
    game.run(3s);
    EXPECT_EQ(game.value("get mate health"), "10.0") << fate;
    EXPECT_NE(game.value("get foe health"), "10.0") << fate;
  }
}

TEST_F(AttackTeams, BulletsAndThrownThingsSpareTheTeamOfOneWhoIsGone) {
  for (const std::string team : {"red", "blue"}) {
    game.value("set ada team " + team);
    game.set(id, "health", 10);
    game.play("spawn pitcher 4 10 as p; set p team red; give p slow_gun; input p use");
    game.play("input p press drop");
    game.step(8);
    game.play("input p release drop");
    game.step();
    game.play("despawn p");
    ASSERT_TRUE(game.simulation().reload());
    game.run(2s);
    EXPECT_EQ(game.number(id, "health"), team == "red" ? 10 : 5);
  }
}

}  // namespace
}  // namespace patina

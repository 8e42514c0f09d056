// Shots, bursts, cooldowns and reloads.

#include <gmock/gmock.h>

#include "server/game/cues.hpp"
#include "server/game/use/use.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Guns : public testing::Test {
 protected:
  // The ticks, from 0, in which a shot was fired. `act` is called before each.
  std::vector<int> shots_in(int ticks, const std::function<void(int)>& act) {
    std::vector<int> shots;
    for (int tick = 0; tick < ticks; ++tick) {
      act(tick);
      game.step();
      for (const PlacedCue& placed : game.world().resource<Cues>().of_last_tick) {
        const bool punch = game.world().type(placed.cue.type).name == "base:player";
        if (placed.cue.kind == use_cue && !punch) shots.push_back(tick);
      }
    }
    return shots;
  }
  std::vector<int> shots_tapping_always(int ticks) {
    return shots_in(ticks, [&](int) { ada.use(); });
  }
  std::vector<int> shots_tapping_at(const std::vector<int>& taps) {
    return shots_in(60, [&](int tick) {
      if (std::ranges::count(taps, tick) > 0) ada.use();
    });
  }
  std::pair<double, double> rounds(EntityId gun) {
    return {game.number(gun, "loaded"), game.number(gun, "spare")};
  }

  Scenario game{{.content = R"(
    [item.machine_pistol]
    extends = "magnum"
    gun = { automatic = true, cooldown = 0.1 }
    [item.double_tap]
    extends = "magnum"
    burst = { shots = 2, interval = 0.2 }
    [item.single_rifle]
    extends = "rifle"
    burst = false
  )"}};
  Actor& ada = game.join("ada", {10, 10});
};

TEST_F(Guns, AShotOnOneTickAllowsTheNextFifteenLater) {
  const auto magnum = game.give(ada, "magnum");
  EXPECT_THAT(shots_tapping_always(150), ElementsAre(0, 15, 30, 45, 60, 75));
  EXPECT_EQ(rounds(magnum), std::pair(0., 6.)) << "a reload is never automatic";
}

TEST_F(Guns, ARustyMagnumFiresAtHalfTheRate) {
  game.condition(game.give(ada, "magnum"), "rusty");
  EXPECT_THAT(shots_tapping_always(75), ElementsAre(0, 30, 60));
}

TEST_F(Guns, TheCooldownIsRoundedUpOnceAfterModifiers) {
  const auto magnum = game.give(ada, "magnum");
  for (const char* name : {"rusty", "rare", "tuned"}) game.condition(magnum, name);
  EXPECT_THAT(shots_tapping_always(45), ElementsAre(0, 20, 40));
}

TEST_F(Guns, APressInTheLastTenthOfASecondFiresWhenItEnds) {
  game.give(ada, "magnum");
  EXPECT_THAT(shots_tapping_at({0, 11}), ElementsAre(0));
  EXPECT_THAT(shots_tapping_at({0, 12}), ElementsAre(0, 15));
  EXPECT_THAT(shots_tapping_at({0, 13, 14, 15}), ElementsAre(0, 15));
}

TEST_F(Guns, AnEarlyPressDoesNotOutliveTheGunsStayInTheHands) {
  game.give(ada, "magnum");
  const auto shots = shots_in(40, [&](int tick) {
    if (tick == 0 || tick == 12) ada.use();
    if (tick == 13) ada.drop();
    if (tick == 14) ada.interact();
  });
  EXPECT_THAT(shots, ElementsAre(0));
}

TEST_F(Guns, OnlyAnAutomaticRepeatsWhileTheButtonIsHeld) {
  const auto hold = [&](int tick) {
    if (tick == 0) ada.press(Button::use);
    if (tick == 10) ada.release(Button::use);
  };
  const auto pistol = game.give(ada, "machine_pistol");
  EXPECT_THAT(shots_in(30, hold), ElementsAre(0, 3, 6, 9));
  game.despawn(pistol);
  game.give(ada, "magnum");
  ada.press(Button::use);
  EXPECT_THAT(shots_in(60, [](int) {}), ElementsAre(0));
}

TEST_F(Guns, TheRifleFiresBurstsOfThreeAndCoolsFromTheLast) {
  const auto rifle = game.give(ada, "rifle");
  EXPECT_EQ(rounds(rifle), std::pair(30., 30.));
  EXPECT_THAT(shots_tapping_always(30), ElementsAre(0, 3, 6, 21, 24, 27));
  game.run(1s);
  game.condition(rifle, "rusty");
  EXPECT_THAT(shots_tapping_always(45), ElementsAre(0, 3, 6, 36, 39, 42));
}

TEST_F(Guns, TheBurstPartAloneDecidesWhetherAGunFiresBursts) {
  const auto pistol = game.give(ada, "double_tap");
  EXPECT_THAT(shots_tapping_at({0}), ElementsAre(0, 6));
  game.despawn(pistol);
  game.give(ada, "single_rifle");
  EXPECT_THAT(shots_tapping_at({0}), ElementsAre(0));
}

TEST_F(Guns, ABurstEndsWithTheRounds) {
  game.set(game.give(ada, "rifle"), "loaded", 2);
  EXPECT_THAT(shots_tapping_at({0, 40}), ElementsAre(0, 3));
}

TEST_F(Guns, PuttingAGunAwayEndsItsBurstButNotItsCooldown) {
  game.give(ada, "rifle");
  const auto shots = shots_in(20, [&](int tick) {
    if (tick == 4) ada.drop();
    if (tick == 5) ada.interact();
    ada.use();
  });
  EXPECT_THAT(shots, ElementsAre(0, 3, 18));
}

TEST_F(Guns, SwappingAwayAndBackDoesNotBeatTheCooldown) {
  game.condition(game.give(ada, "magnum"), "rusty");
  const auto shots = shots_in(40, [&](int tick) {
    if (tick == 1 || tick == 2) ada.select(tick == 1 ? 2 : 1);
    ada.use();
  });
  EXPECT_THAT(shots, ElementsAre(0, 30));
}

TEST_F(Guns, HandingAGunOverDoesNotBeatTheCooldown) {
  auto& bob = game.join("bob", {10.5, 10});
  game.give(ada, "magnum");
  const auto shots = shots_in(20, [&](int tick) {
    if (tick == 0) ada.use();
    if (tick == 1) ada.drop();
    bob.use();
  });
  EXPECT_THAT(shots, ElementsAre(0, 15));
}

TEST_F(Guns, ChangingSlotsTakesAFifthOfASecondAndAPickUpIsReadyAtOnce) {
  game.give(ada, "magnum");
  game.give(ada, "magnum");
  ada.select(2);
  EXPECT_THAT(shots_tapping_always(10), ElementsAre(6));
  ada.select(3);
  game.spawn("magnum", {10, 10});
  EXPECT_THAT(shots_tapping_always(10), ElementsAre(1));
}

TEST_F(Guns, DroppingAndTakingAGunDoesNotSkipTheChangeOfSlots) {
  game.give(ada, "magnum");
  game.give(ada, "magnum");
  ada.select(2);
  ada.drop();
  ada.interact();
  EXPECT_THAT(shots_tapping_always(10), ElementsAre(6));
}

TEST_F(Guns, AReloadTakesASecondAndMovesRoundsOnlyWhenItCompletes) {
  const auto magnum = game.give(ada, "magnum");
  game.set(magnum, "loaded", 2);
  ada.reload();
  EXPECT_THAT(shots_tapping_always(29), IsEmpty());
  EXPECT_EQ(rounds(magnum), std::pair(2., 6.));
  game.step();
  EXPECT_EQ(rounds(magnum), std::pair(6., 2.));
  EXPECT_THAT(shots_tapping_always(1), ElementsAre(0));
}

TEST_F(Guns, AReloadTakesSpareRoundsFirstAndThenThePouch) {
  const auto magnum = game.give(ada, "magnum");
  game.set(magnum, "loaded", 0);
  game.set(magnum, "spare", 2);
  game.set(ada, "pouch.9mm", 5);
  game.set(ada, "pouch.gauge", 9);
  ada.reload();
  game.run(1s);
  EXPECT_EQ(rounds(magnum), std::pair(6., 0.));
  EXPECT_EQ(ada.number(ada, "pouch.base:9mm"), 1);
  game.set(magnum, "loaded", 0);
  ada.reload();
  game.run(1s);
  EXPECT_EQ(rounds(magnum), std::pair(1., 0.));
  EXPECT_EQ(game.number(ada, "pouch.gauge"), 9);
}

TEST_F(Guns, AReloadThatCouldMoveNothingDoesNotStart) {
  game.give(ada, "magnum");
  ada.reload();
  EXPECT_THAT(shots_tapping_always(1), ElementsAre(0));
}

TEST_F(Guns, ASwapDuringAReloadGivesNeitherGunRounds) {
  const std::vector guns{game.give(ada, "magnum"), game.give(ada, "magnum")};
  for (const auto gun : guns) game.set(gun, "loaded", 1);
  ada.reload();
  game.step(20);
  ada.select(2);
  game.step();
  ada.select(1);
  game.step();
  ada.reload();
  game.step(29);
  for (const auto gun : guns) EXPECT_EQ(rounds(gun), std::pair(1., 6.));
  game.step();
  EXPECT_EQ(rounds(guns[0]), std::pair(6., 1.)) << "the second reload takes its whole second";
}

}  // namespace
}  // namespace patina

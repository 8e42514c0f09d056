// The order of what happens within one tick.

#include <gtest/gtest.h>

#include "tests/support/scenario.hpp"

namespace patina {
namespace {

class OneTick : public testing::Test {
 protected:
  // One round of ada's kills him, in the tick in which it is fired.
  Actor& join_victim() {
    auto& bob = game.join("bob", {13, 10});
    game.set(bob, "health", 1);
    game.give(ada, "magnum");
    return bob;
  }

  Scenario game;
  Actor& ada = game.join("ada", {10, 10});
};

TEST_F(OneTick, AimsBeforeItUses) {
  auto& bob = game.join("bob", {10, 11});
  ada.aim(90);
  ada.use();
  game.step();
  EXPECT_EQ(game.number(bob, "health"), 9);
}

TEST_F(OneTick, SelectsBeforeItDrops) {
  const auto first = game.give(ada, "magnum");
  const auto second = game.give(ada, "rifle");
  ada.select(2);
  ada.drop();
  game.step();
  EXPECT_EQ(game.location(first), "stored");
  EXPECT_EQ(game.location(second), "ground");
}

TEST_F(OneTick, InteractsAndThenReloadsAndThenUses) {
  const auto magnum = game.spawn("magnum", {10.5, 10});
  game.set(magnum, "loaded", 1);
  ada.interact();
  ada.reload();
  ada.use();
  game.run(1s);
  EXPECT_EQ(game.number(magnum, "loaded"), 6);
  EXPECT_EQ(game.number(magnum, "ammo"), 7) << "the reload had begun, so it did not fire";
}

TEST_F(OneTick, WalksBeforeItPicksUp) {
  const auto magnum = game.spawn("magnum", {11.1, 10});
  ada.walk({1, 0});
  game.step();
  EXPECT_EQ(game.location(magnum), "equipped");
}

TEST_F(OneTick, PicksUpBeforeRoundsFly) {
  auto& bob = join_victim();
  const auto banana = game.spawn("banana", {13, 10.5});
  ada.use();
  game.step();
  EXPECT_EQ(game.number(bob, "health"), 0);
  EXPECT_EQ(game.position(banana), (Vec2{13, 10})) << "he took it, and let it fall as he died";
}

TEST_F(OneTick, RoundsFlyBeforeTimersRing) {
  auto& bob = join_victim();
  const auto magnum = game.give(bob, "magnum");
  game.set(magnum, "loaded", 0);
  bob.reload();
  game.step(29);
  ada.use();
  game.step();
  EXPECT_EQ(game.number(bob, "health"), 0);
  EXPECT_EQ(game.number(magnum, "loaded"), 0) << "he died just before the reload ended";
}

}  // namespace
}  // namespace patina

// Rust, and conditions in general.

#include <algorithm>
#include <array>

#include <gmock/gmock.h>

#include "server/ecs/world.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::HasSubstr;

constexpr Color brown{115, 56, 20};

constexpr const char* own_guns = R"(
  [item.hand_cannon]
  extends = "base:magnum"
  label = "Hand cannon"
  gun = { magazine = 2, spare = 4, cooldown = 1.5 }
  rustable = { after = 2.0, cooldown_multiplier = 3.0, color = "#204020" }
  [item.stainless]
  extends = "base:magnum"
  rustable = false
  [condition.frozen]
  color = "#80c0ff"
  modifiers = { cooldown = { flat = 0.25, multiplier = 4 }, reload = { flat = 1 } }
  [condition.blessed]
  modifiers = { cooldown = { flat = -9 } }
)";

Ticks ticks_to_rust(Scenario& game, EntityId item) {
  return game.run_until([&] { return game.rusty(item); });
}

TEST(Rust, ComesAfterFiveSeconds) {
  Scenario game;
  auto& ada = game.join("ada", {20, 10});
  const auto magnum = game.spawn("magnum", {10, 10});
  game.run(5s);
  EXPECT_EQ(ada.tint_of(magnum), (Color{115, 56, 20}));
}

TEST(Rust, ComesOnThe150thTickAndThenTheCountStops) {
  Scenario game;
  const auto magnum = game.spawn("magnum", {10, 10});
  EXPECT_EQ(ticks_to_rust(game, magnum), 150);
  game.run(10s);
  EXPECT_EQ(game.number(magnum, "ground_seconds"), 5);
  EXPECT_EQ(game.world().timers().waiting(), 0);
}

TEST(Rust, TakesFiveSecondsAtAnyTickRate) {
  for (const int per_second : {1, 7, 128}) {
    Scenario game({.rate = {per_second}});
    EXPECT_EQ(ticks_to_rust(game, game.spawn("magnum", {10, 10})), 5 * per_second);
  }
}

TEST(Rust, CarryingPausesTheCount) {
  Scenario game;
  auto& ada = game.join("ada", {20, 10});
  const auto magnum = game.spawn("magnum", {10, 10});
  game.run(3s);
  game.teleport(ada, {10, 10});
  game.run(30s);
  ada.select(2);
  game.run(30s);
  EXPECT_EQ(game.location(magnum), "stored");
  EXPECT_EQ(game.number(magnum, "ground_seconds"), 3);
  EXPECT_FALSE(ada.tint_of(magnum));

  ada.select(1);
  ada.drop();
  EXPECT_EQ(ticks_to_rust(game, magnum), 60);
  EXPECT_EQ(ada.tint_of(magnum), brown);
}

TEST(Rust, KeepsFractionsAndHoldsOneTimerHoweverOftenItIsDropped) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  game.run(5s);  // Until the timer of her protection has rung.
  const auto magnum = game.give(ada, "magnum");
  for (int drops = 1; drops < 150; ++drops) {
    ada.drop();
    game.step();
    ada.interact();
    game.step();
    ASSERT_DOUBLE_EQ(game.number(magnum, "ground_seconds"), drops / 30.0);
    ASSERT_LE(game.world().timers().waiting(), 1);
  }
  ada.drop();
  EXPECT_EQ(ticks_to_rust(game, magnum), 1);
}

TEST(Rust, ATickThatEndsInTheHandsDoesNotCount) {
  Scenario game;
  auto& ada = game.join("ada", {20, 10});
  const auto magnum = game.spawn("magnum", {10, 10});
  game.step(149);
  game.teleport(ada, {10, 10});
  game.step();
  ada.drop();
  ada.interact();
  game.run(10s);
  EXPECT_FALSE(game.rusty(magnum));
}

TEST(Rust, TakingItOffStartsTheCountAgain) {
  Scenario game;
  const auto magnum = game.spawn("magnum", {10, 10});
  game.run(6s);
  game.condition(magnum, "rusty", false);
  EXPECT_EQ(game.number(magnum, "ground_seconds"), 0);
  EXPECT_EQ(game.number(magnum, "cooldown"), 0.5);
  game.run(2s);
  game.condition(magnum, "rusty");
  game.run(1s);
  EXPECT_EQ(game.number(magnum, "ground_seconds"), 2);
  game.condition(magnum, "rusty", false);
  EXPECT_EQ(ticks_to_rust(game, magnum), 150);
}

TEST(Rust, TheConsoleCanSetTheCount) {
  Scenario game;
  const auto magnum = game.spawn("magnum", {10, 10});
  game.set(magnum, "ground_seconds", 4.5);
  EXPECT_EQ(ticks_to_rust(game, magnum), 15);
}

TEST(Rust, DoublesThatItemsCooldownOnceAndNoOthers) {
  Scenario game;
  auto& ada = game.join("ada", {20, 10});
  const auto rusty = game.spawn("magnum", {10, 10});
  game.run(5s);
  game.teleport(ada, {10, 10});
  game.step();
  const auto clean = game.give(ada, "magnum");
  for (const int slot : {2, 1, 2, 1, 2, 1}) {
    ada.select(slot);
    game.run(1s);
  }
  EXPECT_EQ(game.number(rusty, "cooldown"), 1);
  EXPECT_EQ(game.number(clean, "cooldown"), 0.5);
  EXPECT_EQ(game.number(game.spawn("magnum", {30, 30}), "cooldown"), 0.5);
}

TEST(Rust, TintsForTheHolderForOthersAndForALateJoiner) {
  Scenario game;
  auto& ada = game.join("ada", {20, 10});
  auto& bob = game.join("bob", {20, 20});
  const auto magnum = game.spawn("magnum", {10, 10});
  const auto clean = game.give(bob, "magnum");
  game.step(149);
  EXPECT_FALSE(bob.tint_of(magnum));
  game.step();
  EXPECT_EQ(bob.tint_of(magnum), brown);

  game.teleport(ada, {10, 10});
  auto& late = game.join("late", {15, 15});
  game.step();
  for (const Actor* actor : {&ada, &bob, &late}) {
    EXPECT_EQ(actor->client.mirror().equipped_by(ada)->id, magnum);
    EXPECT_EQ(actor->tint_of(magnum), brown);
    EXPECT_FALSE(actor->tint_of(clean));
  }
}

TEST(Rust, ThresholdMultiplierAndColourBelongToTheType) {
  Scenario game({.content = own_guns});
  auto& ada = game.join("ada", {20, 10});
  const auto cannon = game.spawn("hand_cannon", {10, 10});
  EXPECT_EQ(ticks_to_rust(game, cannon), 60);
  EXPECT_EQ(game.number(cannon, "cooldown"), 4.5);
  EXPECT_EQ(ada.tint_of(cannon), (Color{0x20, 0x40, 0x20}));
}

TEST(Rust, NeverSpeedsAGunUp) {
  Scenario game({.content = "[patch.'base:rusty'.modifiers.cooldown]\nmultiplier = 0.5"});
  const auto magnum = game.spawn("magnum", {10, 10});
  game.run(5s);
  EXPECT_EQ(game.number(magnum, "cooldown"), 0.5);
}

TEST(Rust, ATypeWithoutThePartNeverRusts) {
  Scenario game({.content = own_guns});
  game.value("spawn stainless 10 10 as gun");
  game.run(20s);
  EXPECT_EQ(game.value("get gun rusty"), "false");
  EXPECT_THAT(game.error("condition gun rusty on"), HasSubstr("'rustable'"));
  EXPECT_THAT(game.error("set gun ground_seconds 9"), HasSubstr("'rustable'"));
}

TEST(Conditions, AddFlatsAndThenMultiplyInWhateverOrderTheyCame) {
  Scenario game;
  std::array<std::string, 3> order{"rare", "rusty", "tuned"};
  do {
    const auto magnum = game.spawn("magnum", {10, 10});
    for (const auto& name : order) game.condition(magnum, name);
    game.condition(magnum, order[0]);
    EXPECT_DOUBLE_EQ(game.number(magnum, "cooldown"), 0.64);
    game.condition(magnum, "rusty", false);
    EXPECT_DOUBLE_EQ(game.number(magnum, "cooldown"), 0.32);
  } while (std::ranges::next_permutation(order).found);
}

TEST(Conditions, ANewOneIsDataAlone) {
  Scenario game({.content = own_guns});
  auto& ada = game.join("ada", {20, 10});
  const auto magnum = game.give(ada, "magnum");
  game.condition(magnum, "frozen");
  game.step();
  EXPECT_EQ(game.number(magnum, "cooldown"), 3);
  EXPECT_EQ(game.number(magnum, "reload"), 2);
  EXPECT_EQ(ada.tint_of(magnum), (Color{0x80, 0xc0, 0xff}));
  game.condition(magnum, "blessed");
  EXPECT_EQ(game.number(magnum, "cooldown"), 0) << "a stat is never negative";
}

}  // namespace
}  // namespace patina

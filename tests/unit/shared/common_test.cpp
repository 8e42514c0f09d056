// Ticks, angles, random numbers and inputs.
#include <set>

#include <gtest/gtest.h>

#include "common/input.hpp"
#include "common/random.hpp"
#include "common/space/tile_map.hpp"
#include "common/tick.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;

TEST(TickRate, RoundsUpAndForgivesFloatError) {
  const TickRate rate;
  EXPECT_EQ(rate.ticks(0.1), 3);
  EXPECT_EQ(rate.ticks(0.1 + 0.2), 9);
  EXPECT_EQ(rate.ticks(5), 150);
  EXPECT_EQ(rate.ticks(0.64), 20);
  EXPECT_EQ(rate.ticks(0.001), 1);
  EXPECT_EQ(rate.ticks(0), 0);
  EXPECT_EQ(rate.ticks(-1), 0);
  EXPECT_GT(rate.ticks(1e300), rate.ticks(1e9));
}

TEST(TickRate, DeadlinesDoNotDrift) {
  const TickRate rate;
  EXPECT_EQ(rate.time(1), 33'333'333ns);
  EXPECT_EQ(rate.time(3), 100ms);
  EXPECT_EQ(rate.time(Ticks{30} * 3600 * 24 * 36500), 24h * 36500);
}

TEST(Angle, WrapsIntoOneTurn) {
  EXPECT_EQ(Angle::from_degrees(-90).hundredths, 27000);
  EXPECT_EQ(Angle::from_degrees(725).hundredths, 500);
  EXPECT_EQ(Angle::from_degrees(359.999).hundredths, 0);
  EXPECT_EQ(Angle::from_degrees(-359.999).hundredths, 0);
  EXPECT_EQ(Angle::toward({0, 3}).hundredths, 9000);
  EXPECT_NEAR(Angle::from_degrees(90).direction().y, 1, 1e-12);
}

TEST(Angle, TurnsTheShortWay) {
  EXPECT_EQ(lerp(Angle::from_degrees(350), Angle::from_degrees(30), 0.5).degrees(), 10);
  EXPECT_EQ(lerp(Angle::from_degrees(30), Angle::from_degrees(350), 0.5).degrees(), 10);
}

TEST(Random, GivesTheReferenceSplitMix64Values) {
  Random random(0);
  EXPECT_EQ(random.next(), 0xe220a8397b1dcdafULL);
  EXPECT_EQ(random.next(), 0x6e789e6aa1b965f4ULL);
}

TEST(Random, CoversItsRangesAndStaysInThem) {
  Random random(7);
  std::set<std::uint64_t> wholes;
  std::set<int> reals;
  for (int draw = 0; draw < 200; ++draw) {
    wholes.insert(random.below(3));
    reals.insert(tile_of(random.between(-1, 2)));
  }
  EXPECT_EQ(wholes, (std::set<std::uint64_t>{0, 1, 2}));
  EXPECT_EQ(reals, (std::set{-1, 0, 1}));
}

TEST(Input, ALaterOneKeepsEarlierPressesAndSelection) {
  const Input earlier{.move = {1, 0}, .pressed = {raw(Button::use)}, .select = 2};
  const Input both = absorb(earlier, {.pressed = {raw(Button::drop)}});
  EXPECT_EQ(both.move, Vec2{});
  EXPECT_TRUE(both.pressed.has(Button::use) && both.pressed.has(Button::drop));
  EXPECT_EQ(both.select, 2);
  EXPECT_EQ(absorb(earlier, {.select = 0}).select, 0);
}

}  // namespace
}  // namespace patina

#include "server/app/loop/pacer.hpp"

#include <gtest/gtest.h>

namespace patina {
namespace {

using namespace std::chrono_literals;

TEST(Pacer, LatenessNeverAddsUp) {
  Pacer pacer(TickRate{30}, 7s);
  for (int tick = 0; tick < 30 * 3600; ++tick) {
    ASSERT_EQ(pacer.begin_tick(pacer.deadline() + 3ms), 0);
  }
  EXPECT_EQ(pacer.deadline(), 7s + 1h);
}

TEST(Pacer, MakesUpForAShortStall) {
  Pacer pacer(TickRate{100}, 0s);
  int ticks = 0;
  for (; pacer.deadline() <= 250ms; ++ticks) EXPECT_EQ(pacer.begin_tick(250ms), 0);
  EXPECT_EQ(ticks, 26);
}

TEST(Pacer, GivesUpMostOfALongStall) {
  Pacer pacer(TickRate{100}, 0s);
  EXPECT_EQ(pacer.begin_tick(60s), 5975);
  int ticks = 1;
  for (; pacer.deadline() <= 60s; ++ticks) EXPECT_EQ(pacer.begin_tick(60s), 0);
  EXPECT_EQ(ticks, 26);
  EXPECT_EQ(pacer.deadline(), 60s + 10ms);
}

TEST(Pacer, NeverRunsATickEarlyAtASlowRate) {
  Pacer pacer(TickRate{1}, 0s);
  EXPECT_EQ(pacer.begin_tick(600ms), 0);
  EXPECT_EQ(pacer.deadline(), 1s);
  EXPECT_EQ(pacer.begin_tick(5600ms), 4);
  EXPECT_EQ(pacer.deadline(), 6s);
}

TEST(Pacer, LinuxsDefaultBufferIsTooSmallForAThousandPlayers) {
  constexpr std::size_t default_bytes = 425'984;
  EXPECT_TRUE(fits_a_tick(default_bytes, 100));
  EXPECT_FALSE(fits_a_tick(default_bytes, 1000));
}

}  // namespace
}  // namespace patina

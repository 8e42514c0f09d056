#include "client/view/controls.hpp"

#include <gtest/gtest.h>

#include "client/core/input_stream.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;

// The controls and the input stream, joined as the client's loop joins them.
struct Player {
  Controls controls;
  InputStream stream;
  Time now{};

  std::optional<Input> after(Time pause) {
    now += pause;
    stream.steer(controls.take(stream.produced()));
    return stream.produce(now, TickRate{});
  }

  void tap(Control control) {
    controls.press(control);
    controls.release(control);
  }
};

TEST(Controls, ATapBetweenTwoTicksGoesAtOnceAndTheNextInputIsAsMuchLater) {
  Player player;
  player.controls.press(Control::up);
  ASSERT_TRUE(player.after(0ms));

  player.tap(Control::use);
  player.tap(Control::left);
  const auto tapped = player.after(8ms);
  ASSERT_TRUE(tapped);
  EXPECT_TRUE(tapped->pressed.has(Button::use));
  EXPECT_FALSE(tapped->held.any());
  EXPECT_LT(tapped->move.x, 0);
  EXPECT_GT(tapped->move.y, 0);

  for (int poll = 0; poll < 3; ++poll) ASSERT_FALSE(player.after(8ms));
  const auto next = player.after(34ms);
  ASSERT_TRUE(next);
  EXPECT_FALSE(next->pressed.any());
  EXPECT_EQ(next->move.x, 0);
}

TEST(Controls, TappingTheOppositeWayDoesNotStopAHeldKey) {
  Player player;
  player.controls.press(Control::right);
  ASSERT_TRUE(player.after(0ms));
  player.tap(Control::left);
  EXPECT_LT(player.after(34ms).value().move.x, 0);
  EXPECT_GT(player.after(34ms).value().move.x, 0);
}

TEST(Controls, AControlIsHeldUntilItsLastKeyIsReleased) {
  Controls controls;
  controls.press(Control::use);
  controls.press(Control::use);
  controls.release(Control::use);
  EXPECT_TRUE(controls.take(0).held.has(Button::use));
  controls.release(Control::use);
  EXPECT_FALSE(controls.take(1).held.any());
}

TEST(Controls, LosingFocusReleasesEverythingAndALateReleaseDoesNoHarm) {
  Controls controls;
  controls.press(Control::use);
  controls.press(Control::down);
  controls.take(0);
  controls.release_all();
  EXPECT_EQ(controls.take(1), Input{});

  controls.release(Control::use);
  controls.press(Control::use);
  EXPECT_TRUE(controls.take(2).held.has(Button::use));
}

TEST(Controls, ForgottenTapsLeaveWhatIsHeld) {
  Player player;
  player.tap(Control::drop);
  player.tap(Control::left);
  player.controls.press(Control::up);
  player.controls.forget_taps();
  EXPECT_EQ(player.controls.take(0), (Input{.move = {0, 1}}));
}

TEST(Controls, OnlySlotsThatThePlayerHasCanBeSelected) {
  Controls controls;
  controls.select(3, {.slots = 3}, 0s);
  controls.scroll(1, {.slots = 0}, 0s);
  EXPECT_EQ(controls.take(0).select, std::nullopt);
  controls.select(2, {.slots = 3}, 0s);
  EXPECT_EQ(controls.take(0).select, 2);
  EXPECT_EQ(controls.take(0).select, std::nullopt);
}

TEST(Controls, TheWheelCountsOnFromAChoiceThatTheServerHasNotYetConfirmed) {
  const Selection first{.slots = 3, .selected = 0};
  Controls controls;
  controls.scroll(1, first, 0ms);
  EXPECT_EQ(controls.take(0).select, 1);
  controls.scroll(1, first, 50ms);
  EXPECT_EQ(controls.take(1).select, 2);

  controls.scroll(-1, first, 5s);
  EXPECT_EQ(controls.take(2).select, 2) << "from the server's slot, round the end";
}

}  // namespace
}  // namespace patina

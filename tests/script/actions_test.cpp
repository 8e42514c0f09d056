// Actions from content, by request and by key.

#include "tests/script/talking.hpp"

namespace patina {
namespace {

constexpr const char* actions_content = R"(
  [action.dash]
  label = "Dash"
  key = "Left Shift"
  cooldown = 2
  move = { speed = 4, seconds = 0.2 }
  [action.sprint]
  hold = true
  move = { speed = 2 }
)";
constexpr const char* listener = R"(
  patina.on("action", function(_, name) note(name) end)
  patina.on("action_ended", function(_, name) note("end " .. name) end)
)";
constexpr ActionBits dash = action_bit(0);
constexpr ActionBits sprint = action_bit(1);

TEST(Actions, ACooldownHoldsThroughAReloadAndAReconnect) {
  Talking game(listener, {.content = actions_content});
  game.play("request ada dash");
  EXPECT_EQ(game.notes(), "own:dash");
  const Tick ready = game.world().now() + 60;
  game.play("reload");
  game.rejoin(game.ada);
  game.step(ready - game.world().now() - 1);
  EXPECT_THAT(game.error("request ada dash"), HasSubstr("Dash is ready in"));
  game.play("step 1; request ada own:dash");
  EXPECT_EQ(game.notes(), "own:dash");
}

TEST(Actions, AVetoCostsNoCooldownAndItsReasonIsShown) {
  Talking game(R"(patina.veto("action", function() return R:of().n == 0 and "too tired" end))",
               {.content = actions_content});
  EXPECT_EQ(game.error("request ada dash"), "too tired");
  game.play("set world R.n 1; request ada dash; step 10");
  EXPECT_NEAR(game.position(game.ada).x, 14, 0.01);
}

TEST(Actions, OneThatIsHeldEndsWithItsKeyItsPlayerOrAScript) {
  Talking game(std::string(listener) +
                   "function tire() patina.stop_action(patina.find('ada'), 'sprint') end",
               {.content = actions_content});
  for (const char* ending : {"call tire", "request ada sprint 0", "set ada health 0"}) {
    game.play(fmt::format("request ada sprint; step 5; {}", ending));
    EXPECT_EQ(game.notes(), "own:sprint end own:sprint") << ending;
  }
}

// With a round trip of 150 ms.
class PredictedActions : public testing::Test {
 protected:
  PredictedActions() { game.run(1s); }

  Vec2 predicted() { return game.ada.client.prediction().drawn(game.now() + 34ms).at; }

  void watch(Ticks ticks) {
    for (; ticks > 0; --ticks) {
      game.step();
      largest_correction =
          std::max(largest_correction, game.ada.client.prediction().last_correction());
    }
  }

  // The wire has 64ths of a metre.
  static constexpr double rounding_metres = 0.02;
  double largest_correction = 0;
  Talking game{listener, {.content = actions_content, .link = {.delay = 75ms}}};
};

TEST_F(PredictedActions, ADashStartsAtOnceAndIsNeverCorrected) {
  game.ada.act(dash);
  game.step();
  EXPECT_GT(predicted().x, 10.5);
  EXPECT_EQ(game.position(game.ada).x, 10);
  EXPECT_GT(game.ada.client.actions().cooldown_left(0, game.now()), 1900ms);
  watch(30);
  game.ada.act(dash);
  watch(30);
  EXPECT_NEAR(game.position(game.ada).x, 14, 0.01);
  game.ada.act(dash);
  watch(30);
  EXPECT_NEAR(game.position(game.ada).x, 18, 0.01);
  EXPECT_LT(largest_correction, rounding_metres);
}

TEST_F(PredictedActions, ASprintStartsAndStopsWithoutACorrection) {
  game.ada.walk({1, 0});
  game.ada.hold(sprint);
  watch(30);
  game.ada.hold(0);
  watch(30);
  game.ada.stop();
  watch(30);
  EXPECT_NEAR(game.position(game.ada).x, 25, 0.4);
  EXPECT_LT(largest_correction, rounding_metres);
  EXPECT_EQ(game.notes(), "own:sprint end own:sprint");
}

TEST(Actions, AClientThatIgnoresTheCooldownGainsNothing) {
  Talking game(listener, {.content = actions_content});
  for (int tick = 0; tick < 290; ++tick)
    game.simulation().step({.inputs = {{game.ada, {.actions_pressed = ~ActionBits{} & ~sprint}}}});
  EXPECT_EQ(game.notes(), "own:dash own:dash own:dash own:dash own:dash");
}

TEST(Actions, BadOnesAreNamed) {
  EXPECT_THAT(content_errors("[action.a]\nkey = 'Shift'"), HasSubstr("did you mean 'Left Shift'"));
  EXPECT_THAT(content_errors("[action.a]\ncooldown = -1"), HasSubstr("own.toml:2"));
  EXPECT_THAT(content_errors("[action.a]\nmove = { speed = 2 }"), HasSubstr("seconds"));
}

}  // namespace
}  // namespace patina

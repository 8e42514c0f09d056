// What a player on a slow and lossy line sees at once, and what the server makes of its aim.

#include <gmock/gmock.h>

#include "client/view/game_view.hpp"
#include "server/game/items/moves.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

constexpr Link far_away{.loss = 0.05, .delay = 75ms};
constexpr Time frame_time = 8ms;

// Each of these runs with several seeds.
class Feel : public testing::TestWithParam<std::uint64_t> {
 protected:
  // The client alone runs for one frame, between two ticks of the server.
  const Frame& next_frame() {
    const Time now = game.now() + frame_time;
    ada.update(now);
    frame_.start({1280, 720});
    view_.draw(*context_of(ada.client, now), std::exchange(ada.cues, {}), {}, frame_);
    return frame_;
  }
  bool shows_text(std::string_view words) {
    return std::ranges::count(next_frame().hud.texts, words, &Text::words) > 0;
  }
  static bool flashes(const Frame& frame) {
    return std::ranges::any_of(frame.solids.of(Shape::cone), &Instance::glows);
  }
  Vec2 drawn(EntityId id) { return ada.client.drawn(ada.view_of(id)).at; }
  // Lets the client learn the line, with a few inputs that change nothing else.
  void warm_up() {
    for (int tick = 0; tick < 30; ++tick) {
      ada.aim(tick % 2);
      game.step();
    }
    ada.aim(0);
    game.run(1s);
  }
  std::ptrdiff_t uses_shown() {
    return std::ranges::count(ada.cues, ada.client.catalog().key("use"), &Cue::kind);
  }

  Scenario game{{.link = far_away, .seed = GetParam()}};
  Actor& ada = game.join("ada", {20, 20});

 private:
  GameView view_{ada.client.catalog(), {}};
  Frame frame_;
};

INSTANTIATE_TEST_SUITE_P(Seeds, Feel, testing::Values(1, 2, 3, 4, 5));

TEST_P(Feel, OwnMovementShowsOnTheNextFrameEvenWhileTheMouseIsMoving) {
  warm_up();
  ada.aim(5);
  game.step();
  ada.walk({1, 0});
  next_frame();
  EXPECT_GT(drawn(ada).x, 20.01);
  EXPECT_EQ(game.number(ada, "x"), 20);
}

TEST_P(Feel, TheFlashTheSoundAndTheSpentRoundShowOnTheNextFrame) {
  const auto magnum = game.give(ada, "magnum");
  warm_up();
  EXPECT_FALSE(flashes(next_frame()));
  game.step();
  ada.use();
  const Frame& frame = next_frame();
  EXPECT_TRUE(flashes(frame));
  ASSERT_EQ(frame.noises.size(), 1);
  EXPECT_EQ(frame.noises[0].volume, 1);
  EXPECT_TRUE(shows_text("5 / 6"));
  EXPECT_EQ(game.number(magnum, "loaded"), 6);
}

TEST_P(Feel, EachShotIsShownOnceAndNoneThatTheCooldownForbids) {
  const auto rifle = game.give(ada, "rifle");
  warm_up();
  for (int tick = 0; tick < 12 * 30; ++tick) {
    if (tick % 2 == 0) ada.use();
    game.step();
  }
  game.run(3s);
  EXPECT_EQ(game.number(rifle, "loaded"), 0);
  EXPECT_EQ(uses_shown(), 30);
}

TEST_P(Feel, AShotThatTheServerRefusesIsTakenBack) {
  const auto magnum = game.give(ada, "magnum");
  warm_up();
  ada.use();
  EXPECT_TRUE(shows_text("5 / 6"));
  game.teleport(magnum, {40, 20});
  game.run(1s);
  game.teleport(magnum, {20, 20});
  game.run(1s);
  EXPECT_TRUE(shows_text("6 / 6"));
}

TEST_P(Feel, AChangeOfSlotsShowsAtOnceAndIsUndoneIfTheServerDisagrees) {
  const auto magnum = game.give(ada, "magnum");
  const auto rifle = game.give(ada, "rifle");
  warm_up();
  const auto in_hands = [&] {
    return ada.client.foresight().in_hands(ada.client.mirror(), ada)->id;
  };
  ada.select(2);
  next_frame();
  EXPECT_EQ(in_hands(), rifle);
  EXPECT_EQ(game.location(magnum), "equipped");
  game.run(1s);
  EXPECT_EQ(in_hands(), rifle);

  game.world().write_resource<MoveVetoes>().checks.emplace_back(
      [](const World&, const Move&) -> Result<> { return fail("glued"); });
  ada.select(1);
  next_frame();
  EXPECT_EQ(in_hands(), magnum);
  game.run(1s);
  EXPECT_EQ(in_hands(), rifle);
}

TEST_P(Feel, WithNothingInTheWayCorrectionsStayUnderFiveCentimetres) {
  warm_up();
  Random random(GetParam());
  for (int tick = 0; tick < 20 * 30; ++tick) {
    if (random.chance(0.15)) {
      ada.walk(random.chance(0.2)
                   ? Vec2{}
                   : Vec2{random.between(12, 28), random.between(12, 28)} - drawn(ada));
    }
    game.step();
    ASSERT_LT(ada.client.prediction().last_correction(), 0.05);
  }
}

TEST_P(Feel, ARoundAimedAtWhereARunningTargetIsDrawnHitsIt) {
  game.set(game.give(ada, "sniper_rifle"), "loaded", 5);
  const EntityId runner{std::stoull(game.value("player runner 25 5"))};
  warm_up();
  for (int shot = 0; shot < 5; ++shot) {
    game.set(runner, "health", 10);
    game.teleport(runner, {25, 12});
    game.value("input runner move 0 1");
    game.run(1s);
    game.run_until([&] { return drawn(runner).y >= 20; });
    EXPECT_GT(game.number(runner, "y") - drawn(runner).y, 0.7) << "it is no longer there";
    ada.aim(Angle::toward(drawn(runner) - drawn(ada)).degrees());
    ada.use();
    game.run(1s);
    EXPECT_EQ(game.number(runner, "health"), 3) << "shot " << shot;
  }
}

TEST(Rewind, GoesBackNoFurtherThan300Milliseconds) {
  for (const auto& [metres_behind, health] : {std::pair{1.5, 3}, {2.5, 10}, {0.0, 10}}) {
    Scenario game;
    auto& ada = game.join("ada", {20, 20});
    game.give(ada, "sniper_rifle");
    game.value("player runner 25 10");
    game.value("input runner move 0 1");
    game.step(std::lround((10 + metres_behind) * 6) - 1);
    ada.frozen = true;
    const Input claim{.pressed = {raw(Button::use)}, .seen_tick = 1};
    ada.transport.send({}, Channel::state, encode(Inputs{.inputs = {claim}}));
    game.run(1s);
    EXPECT_EQ(std::stod(game.value("get runner health")), health) << metres_behind;
  }
}

TEST(Greed, MoreInputsFireNoFaster) {
  Scenario game;
  auto& ada = game.join("ada", {20, 20});
  const auto magnum = game.give(ada, "magnum");
  ada.frozen = true;
  Inputs rush{.inputs = std::vector(Inputs::max_count, Input{.pressed = {raw(Button::use)}})};
  for (int tick = 0; tick < 45; ++tick, rush.first += Inputs::max_count) {
    ada.transport.send({}, Channel::state, encode(rush));
    game.step();
  }
  EXPECT_EQ(game.number(magnum, "loaded"), 3);
}

}  // namespace
}  // namespace patina

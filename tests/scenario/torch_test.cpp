// Torches, which burn down in the hands.

#include <gmock/gmock.h>

#include "server/ecs/world.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::HasSubstr;

constexpr const char* match = "[item.match]\ntorch = { seconds = 2.5 }";

class Torches : public testing::Test {
 protected:
  Ticks ticks_to_burn_out(EntityId torch) {
    return game.run_until([&] { return !game.world().alive(torch); });
  }
  // The scale of each piece of that model that Ada is shown in this view.
  std::vector<float> shown(EntityId torch, View TypeLook::* view, std::string_view model) {
    std::vector<float> scales;
    for (const Piece& piece : ada.look_of(torch).*view) {
      if (ada.client.catalog().model(piece.model).name == model &&
          (!piece.when || piece.when->open(ada.view_of(torch).state))) {
        scales.push_back(piece.scale);
      }
    }
    return scales;
  }

  Scenario game{{.content = match}};
  Actor& ada = game.join("ada", {10, 10});
};

TEST_F(Torches, OneInTheHandsLastsAMinuteAndEndsInAPuff) {
  const auto torch = game.give(ada, "torch");
  EXPECT_EQ(ticks_to_burn_out(torch), 1800);
  EXPECT_FALSE(ada.sees(torch));
  ASSERT_EQ(ada.cues.size(), 1);
  EXPECT_EQ(ada.client.catalog().name_of(ada.cues[0].kind), "burn_out");
  EXPECT_EQ(game.world().timers().waiting(), 0);
}

TEST_F(Torches, StoringOrDroppingOneKeepsItsTimeAtNoCost) {
  const auto torch = game.give(ada, "match");
  game.step(20);
  ada.select(2);
  game.run(10s);
  EXPECT_EQ(game.number(torch, "torch_ticks"), 55);
  EXPECT_EQ(game.world().timers().waiting(), 0);

  ada.select(1);
  game.step(20);
  ada.drop();
  game.run(10s);
  EXPECT_EQ(game.location(torch), "ground");
  EXPECT_EQ(ada.number(torch, "torch_seconds"), 2);
  EXPECT_EQ(game.world().timers().waiting(), 0);

  ada.interact();
  EXPECT_EQ(ticks_to_burn_out(torch), 35);
}

TEST_F(Torches, SwappingOrSwingingOneNeitherSavesTimeNorPilesUpTimers) {
  const auto torch = game.give(ada, "torch");
  for (int swap = 0; swap < 100; ++swap) {
    ada.select(swap % 2 == 0 ? 2 : 1);
    game.step();
  }
  game.run(1s);
  ada.use();
  game.run(2s);
  EXPECT_EQ(game.world().timers().waiting(), 1);
  EXPECT_EQ(ticks_to_burn_out(torch), 1800 - 50 - 90);
}

TEST_F(Torches, OneIsOutWhileItsPlayerIsAway) {
  const auto torch = game.give(ada, "match");
  game.run(1s);
  game.value("kick ada");
  game.run(10s);
  EXPECT_EQ(game.number(torch, "torch_ticks"), 45);
  EXPECT_EQ(game.world().timers().waiting(), 0);
  game.rejoin(ada);
  game.run(1500ms);
  EXPECT_EQ(game.count("match"), 0);
}

TEST_F(Torches, TheFlameIsOnlyInTheHandsAndTheGaugeRunsDown) {
  const auto torch = game.give(ada, "torch");
  game.step();
  EXPECT_EQ(ada.look_of(torch).counters, std::vector{ada.client.catalog().key("torch_seconds")});
  EXPECT_EQ(ada.number(torch, "torch_seconds"), 60);
  EXPECT_EQ(shown(torch, &TypeLook::ground, "base:torch_flame").size(), 0);
  EXPECT_EQ(shown(torch, &TypeLook::hand, "base:torch_flame"), std::vector{1.F});
  EXPECT_EQ(shown(torch, &TypeLook::inventory, "base:torch_ember").size(), 4);
  game.run(30s);
  EXPECT_EQ(ada.number(torch, "torch_seconds"), 30);
  EXPECT_EQ(shown(torch, &TypeLook::inventory, "base:torch_ember").size(), 2);
  game.run(20s);
  EXPECT_EQ(shown(torch, &TypeLook::hand, "base:torch_flame"), std::vector{0.65F});
  EXPECT_EQ(shown(torch, &TypeLook::inventory, "base:torch_ember").size(), 1);
}

TEST_F(Torches, AReloadKeepsWhatIsLeftUpToTheTypesNewTime) {
  const auto torch = game.give(ada, "match");
  game.step(10);
  game.value("reload");
  EXPECT_EQ(ticks_to_burn_out(torch), 65);

  const auto shortened = game.give(ada, "match");
  game.edit("own.toml", "[item.match]\ntorch = { seconds = 1 }");
  game.value("reload");
  EXPECT_EQ(ticks_to_burn_out(shortened), 30);
}

TEST_F(Torches, OneWhoseTypeStopsBeingATorchLasts) {
  game.give(ada, "match");
  game.edit("own.toml", "[item.match]");
  game.value("reload");
  game.run(5s);
  EXPECT_EQ(game.count("match"), 1);
}

TEST(Torch, LastsItsTimeAtAnyTickRate) {
  for (const auto& [per_second, ticks] : {std::pair{1, 3}, {7, 18}, {128, 320}}) {
    Scenario game({.content = match, .rate = {per_second}});
    game.give(game.spawn("player", {10, 10}), "match");
    EXPECT_EQ(game.run_until([&] { return game.count("match") == 0; }), ticks);
  }
}

TEST(Torch, BadContentIsNamed) {
  EXPECT_THAT(content_errors("[object.post]\ntorch = {}"), HasSubstr("only an item can burn down"));
  EXPECT_THAT(content_errors("[item.match]\ntorch = { seconds = 0 }"),
              HasSubstr("own.toml:2: item.match.torch.seconds: must be a number from 0.001"));
}

}  // namespace
}  // namespace patina

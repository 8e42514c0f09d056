// Low walls, which stop feet and thrown items, but neither shots nor sight.

#include <gmock/gmock.h>

#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::HasSubstr;

class LowWalls : public testing::Test {
 protected:
  // It ends at y = 20.
  Scenario game{{.content = R"(
    [patch."test:empty"]
    paint = [{ tile = "low_wall", x = 13, y = 0, height = 20 }])"}};
  Actor& ada = game.join("ada", {10.5, 16.5});
};

TEST_F(LowWalls, TheyStopFeetAsTheClientPredictsAndNothingCanBePutInThem) {
  ada.walk({1, 0});
  game.run(2s);
  EXPECT_NEAR(game.position(ada).x, 12.65, 1e-6);
  EXPECT_NEAR(ada.client.drawn(ada.view_of(ada)).at.x, 12.65, 0.01);
  EXPECT_THAT(game.error("spawn magnum 13.5 5"), HasSubstr("in a wall"));
}

TEST_F(LowWalls, AShotPassesAndOutlastsAReloadAboveThem) {
  game.edit("slow.toml", "[patch.magnum.gun]\nspeed = 3");
  game.value("reload");
  const EntityId chair = game.spawn("chair", {16.5, 16.5});
  game.give(ada, "magnum");
  game.run(1s);
  ada.use();
  game.run(650ms);
  game.value("reload");
  game.run(2s);
  EXPECT_EQ(game.number(chair, "health"), 2);
}

TEST_F(LowWalls, AThrownItemBouncesOffThem) {
  const EntityId bat = game.give(ada, "bat");
  ada.press(Button::drop);
  game.run(1s);
  ada.release(Button::drop);
  game.run(300ms);
  EXPECT_EQ(game.text(bat, "in_flight"), "true");
  game.run(3s);
  EXPECT_LT(game.position(bat).x, 13);
}

TEST_F(LowWalls, AMonsterSeesOverThemAndWalksRound) {
  const EntityId goblin = game.spawn("goblin", {15.5, 16.5});
  game.run_until([&] { return game.position(goblin).y > 20; });
  game.run_until([&] { return game.position(goblin).x < 13; });
  EXPECT_EQ(game.text(goblin, "enemy"), std::to_string(raw(EntityId(ada))));
}

}  // namespace
}  // namespace patina

// What the inventory screen shows on a line with a round trip of 150 ms.

#include <gmock/gmock.h>

#include "tests/support/screen_player.hpp"

namespace patina {
namespace {

class InventoryFeel : public testing::Test, protected Scavenger {
 protected:
  InventoryFeel() : Scavenger({.delay = 75ms}) { player.tap("I"); }

  // In each frame of the next second.
  std::vector<glm::vec2> places_of_hammer() {
    std::vector<glm::vec2> places;
    for (int tick = 0; tick < 30; ++tick) {
      places.push_back(player.place_of("Hammer"));
      game.step();
    }
    return places;
  }
};

TEST_F(InventoryFeel, AMoveShowsOnTheNextFrameAndNeverFlickersBack) {
  const glm::vec2 before = player.place_of("Hammer");
  player.grab(player.cell_of(hammer));
  player.let_go(player.cell(backpack, 20));
  const glm::vec2 after = player.place_of("Hammer");
  EXPECT_GT(after.y, before.y);
  EXPECT_EQ(game.number(hammer, "slot"), 2);

  EXPECT_THAT(places_of_hammer(), testing::Each(after));
  EXPECT_EQ(game.number(hammer, "slot"), 21);
}

TEST_F(InventoryFeel, ARefusedMoveSpringsBackWithTheReason) {
  const EntityId toolbox = opened("toolbox");
  ada.request("move", {hammer, toolbox});
  game.set(scrap, "quantity", 50);
  for (int stack = 0; stack < 2; ++stack) game.set(game.give(backpack, "scrap"), "quantity", 50);
  game.set(game.give(backpack, "scrap"), "quantity", 40);
  player.settle();
  game.set(game.give(backpack, "scrap"), "quantity", 4);
  player.settle();

  const glm::vec2 before = player.place_of("Hammer");
  player.grab(player.cell_of(hammer));
  player.let_go(player.cell(backpack, 20));
  const std::vector<glm::vec2> places = places_of_hammer();
  EXPECT_LT(places.front().x, before.x);
  EXPECT_EQ(places.back(), before);
  EXPECT_THAT(player.words(), testing::Contains(testing::HasSubstr("heavy")));
  EXPECT_EQ(game.holder(hammer), toolbox);
}

}  // namespace
}  // namespace patina

// At 800×600, every window is on the screen and clear of the others, and says only plain words.

#include <gmock/gmock.h>

#include "tests/support/screen_player.hpp"

namespace patina {
namespace {

constexpr Rect screen{{0, 0}, {800, 600}};

bool overlap(Rect one, Rect other) {
  const glm::vec2 shared = glm::min(one.high, other.high) - glm::max(one.low, other.low);
  return shared.x > 0.5F && shared.y > 0.5F;
}

void expect_apart(const std::vector<Rect>& rects) {
  for (std::size_t one = 0; one < rects.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other)
      EXPECT_FALSE(overlap(rects[one], rects[other])) << one << " and " << other;
  }
}

void expect_tidy(ScreenPlayer& player, std::size_t count) {
  player.with_windows([&](const WindowSet& set) {
    EXPECT_EQ(set.windows().size(), count);
    std::vector<Rect> frames;
    for (const PlacedWindow& window : set.windows()) {
      SCOPED_TRACE(window.root->text);
      frames.push_back(window.frame);
      EXPECT_EQ(window.most_scroll().x, 0);
      std::vector<Rect> leaves;
      for (const PlacedWidget& placed : window.widgets) {
        if (placed.widget->kind != Widget::Kind::box) leaves.push_back(placed.rect);
      }
      expect_apart(leaves);
    }
    expect_apart(frames);
  });
  const Frame& frame = player.frame();
  for (const Overlay* overlay : {&frame.windows, &frame.front}) {
    for (const Patch& patch : overlay->patches)
      EXPECT_TRUE(screen.contains(patch.rect.low) && screen.contains(patch.rect.high));
  }
  EXPECT_THAT(player.words(), testing::Each(testing::Not(testing::ContainsRegex(":[A-Za-z]|_"))));
}

class InventoryLayout : public testing::Test, protected Scavenger {
 protected:
  InventoryLayout() {
    for (const char* type : {"helmet", "vest", "medical_pouch"}) worn(type);
    game.give(ada, "rifle");
  }
};

TEST_F(InventoryLayout, AStashWithCraftingBelowIt) {
  opened("locker");
  expect_tidy(player, 3);
  ada.request("recipes");
  player.settle();
  expect_tidy(player, 4);
}

TEST_F(InventoryLayout, ATradeOfAFullBagWithALongName) {
  Actor& other = game.join("Wolfgang Maximilian", {21, 20});
  other.request("trade", {EntityId(ada)});
  player.tap("I");
  expect_tidy(player, 2);
  ada.request("trade", {EntityId(other)});
  ada.request("offer", {backpack});
  player.settle();
  expect_tidy(player, 3);
}

TEST_F(InventoryLayout, TheTooltipsAndMenusOfRareLoot) {
  game.give(backpack, "brass_key");
  const EntityId strongbox = opened("strongbox");
  ASSERT_EQ(ada.items_of(strongbox).size(), 3);
  for (const EntityId item : ada.items_of(strongbox)) {
    player.point(player.cell_of(item));
    EXPECT_THAT(player.words(), testing::Contains("Rare"));
    expect_tidy(player, 3);
    player.tap("Mouse Right");
    expect_tidy(player, 3);
    player.tap("Escape", Meaning::back);
  }
}

TEST(ChestLayout, TheShippedChestShowsWholeAndLeavesTheCharacterInSight) {
  Scenario game;
  Actor& ada = game.join("ada", {20, 20});
  ScreenPlayer player(game, ada);
  game.spawn("chest", {21.2, 20});
  ada.interact();
  player.settle();
  expect_tidy(player, 2);
  player.with_windows([](const WindowSet& set) {
    EXPECT_EQ(set.windows().back().most_scroll().y, 0);
    EXPECT_FALSE(set.at(screen.centre()));
  });
}

}  // namespace
}  // namespace patina

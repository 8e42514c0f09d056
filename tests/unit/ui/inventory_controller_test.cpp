// The inventory screen, worked with a controller alone, or with keys alone.

#include <gmock/gmock.h>

#include "tests/support/screen_player.hpp"

namespace patina {
namespace {

class InventoryByController : public testing::Test, protected Scavenger {
 protected:
  void a() { player.tap("Pad A", Meaning::accept); }
  void b() { player.tap("Pad B", Meaning::back); }
  void right() { player.tap("Pad Right", Meaning::right); }
  void down() { player.tap("Pad Down", Meaning::down); }

  bool move_until(const std::string& shown, const std::function<void()>& move) {
    for (int step = 0; step < 8; ++step) {
      move();
      if (std::ranges::count(player.words(), shown) > 0) return true;
    }
    return false;
  }

  // From the first of the four equipment slots.
  void go_to_scrap() {
    player.tap("Pad LT");
    for (int step = 0; step < 4; ++step) right();
    ASSERT_THAT(player.words(), testing::Contains("Bent metal."));
  }
};

TEST(ChestByController, TheCursorStartsOnItsFirstItemAndTheTriggerTakes) {
  Scenario game;
  Actor& ada = game.join("ada", {20, 20});
  ScreenPlayer player(game, ada);
  const EntityId chest = game.spawn("chest", {21.2, 20});
  const EntityId magnum = game.give(chest, "magnum");
  const EntityId knife = game.give(chest, "knife");
  EXPECT_FALSE(player.press("Pad A", Meaning::accept));
  ada.interact();
  player.settle();

  EXPECT_TRUE(player.press("Pad RT")) << "so it fires nothing";
  player.settle();
  EXPECT_EQ(game.location(magnum), "equipped");
  player.tap("Pad Right", Meaning::right);
  player.tap("Pad X");
  EXPECT_EQ(game.holder(knife), EntityId(ada));
  player.tap("Pad B", Meaning::back);
  EXPECT_FALSE(player.is_open());
  EXPECT_EQ(game.number(chest, "browsers"), 0);
}

TEST_F(InventoryByController, ItCarriesHalfAStackToTheCellBelow) {
  go_to_scrap();
  a();
  player.tap("Pad LB");
  down();
  a();
  EXPECT_EQ(game.number(scrap, "quantity"), 12);
  EXPECT_EQ(game.number(ada.items_of(backpack).back(), "slot"), 9);
}

TEST_F(InventoryByController, ItRotatesAndBPutsBackBeforeItCloses) {
  go_to_scrap();
  right();
  a();
  player.tap("Pad RB");
  a();
  EXPECT_TRUE(ada.view_of(hammer).state.get<bool>(ada.client.catalog().key(Role::rotated)));

  const double slot = game.number(hammer, "slot");
  a();
  down();
  b();
  EXPECT_TRUE(player.is_open());
  EXPECT_EQ(game.number(hammer, "slot"), slot);
  b();
  EXPECT_FALSE(player.is_open());
}

TEST_F(InventoryByController, YOpensTheMenuOnItsFirstEntry) {
  go_to_scrap();
  player.tap("Pad Y");
  down();
  a();
  EXPECT_EQ(game.number(scrap, "quantity"), 12) << "the second splits it";
}

TEST_F(InventoryByController, ItOffersAndAcceptsInATrade) {
  Actor& bob = game.join("bob", {21, 20});
  bob.request("trade", {EntityId(ada)});
  go_to_scrap();
  ada.request("trade", {EntityId(bob)});
  player.settle();
  ASSERT_TRUE(move_until("Bent metal.", [&] { right(); })) << "from the first slot again";
  player.tap("Pad X");
  game.run(1500ms);
  bob.request("accept");
  for (int step = 0; step < 3; ++step) right();
  down();
  a();
  EXPECT_EQ(game.holder(scrap), EntityId(bob));
}

TEST_F(InventoryByController, TheCursorGoesToAWindowThatOpens) {
  game.set(game.give(backpack, "cloth"), "quantity", 2);
  go_to_scrap();
  ada.request("recipes");
  player.settle();
  down();  // From the Backpack's recipe.
  right();
  a();
  EXPECT_EQ(game.value("total bandage"), "1");
}

TEST_F(InventoryByController, TheArrowKeysAndEnterDoTheSame) {
  player.tap("I");
  for (int step = 0; step < 5; ++step) player.tap("Right", Meaning::right);
  player.tap("Return", Meaning::accept);
  player.tap("Down", Meaning::down);
  player.tap("Return", Meaning::accept);
  EXPECT_EQ(game.number(scrap, "slot"), 9);
}

}  // namespace
}  // namespace patina

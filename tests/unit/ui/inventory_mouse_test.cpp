// The inventory screen, worked with a mouse.

#include <gmock/gmock.h>

#include "tests/support/screen_player.hpp"

namespace patina {
namespace {

using testing::Contains;
using testing::IsSupersetOf;
using testing::Not;

class InventoryByMouse : public testing::Test, protected Scavenger {
 protected:
  InventoryByMouse() { player.tap("I"); }

  void choose_from_menu(EntityId item, const std::string& entry) {
    player.point(player.cell_of(item));
    player.tap("Mouse Right");
    player.click(player.place_of(entry));
  }
};

TEST_F(InventoryByMouse, ItTakesClicksWhileItIsOpenAndLeavesWalkingToTheGame) {
  player.point({700, 400});
  EXPECT_TRUE(player.press("Mouse Left", Meaning::click));
  EXPECT_FALSE(player.press("W"));
  player.tap("Escape", Meaning::back);
  EXPECT_FALSE(player.is_open());
  EXPECT_FALSE(player.press("Mouse Left", Meaning::click));
}

TEST_F(InventoryByMouse, ADragMovesAnItemAndRTurnsIt) {
  player.grab(player.cell_of(hammer));
  player.tap("R");
  player.let_go(player.cell(backpack, 15));
  player.settle();
  EXPECT_EQ(game.number(hammer, "slot"), 16) << "in the last column it fits only upright";
}

TEST_F(InventoryByMouse, ControlDragsHalfAndADragOntoAStackMerges) {
  player.press("Left Ctrl");
  player.drag(player.cell_of(scrap), player.cell(backpack, 20));
  player.release("Left Ctrl");
  EXPECT_EQ(game.number(scrap, "quantity"), 12);
  EXPECT_EQ(game.count("scrap"), 2);
  player.drag(player.cell(backpack, 20), player.cell_of(scrap));
  EXPECT_EQ(game.number(scrap, "quantity"), 24);
  EXPECT_EQ(game.count("scrap"), 1);
}

TEST_F(InventoryByMouse, TheWheelSetsHowManyAndOutsideTheWindowsTheyAreDropped) {
  player.grab(player.cell_of(scrap));
  for (int step = 0; step < 3; ++step) player.press("Wheel Down", Meaning::down);
  player.let_go({700, 400});
  player.settle();
  EXPECT_EQ(game.number(scrap, "quantity"), 3);
  EXPECT_EQ(game.value("total scrap"), "24");
}

TEST_F(InventoryByMouse, AClickMovesAnItemToTheOtherSide) {
  const EntityId toolbox = opened("toolbox");
  player.click(player.cell_of(hammer));
  EXPECT_EQ(game.holder(hammer), toolbox);
  player.click(player.cell_of(hammer));
  EXPECT_EQ(game.holder(hammer), EntityId(ada));
}

TEST_F(InventoryByMouse, AClickWearsAVestAndADragAttachesAScope) {
  const EntityId vest = game.give(backpack, "vest");
  const EntityId scope = game.give(backpack, "scope");
  const EntityId rifle = game.give(ada, "rifle");
  player.settle();
  player.click(player.cell_of(vest));
  EXPECT_EQ(game.number(ada, "damage_taken"), 0.5);
  player.drag(player.cell_of(scope), player.cell_of(rifle));
  EXPECT_EQ(game.holder(scope), rifle);
}

TEST_F(InventoryByMouse, TheMenuSplitsAndDropsAndSortMergesAgain) {
  choose_from_menu(scrap, "Split in half");
  EXPECT_EQ(game.count("scrap"), 2);
  choose_from_menu(hammer, "Drop");
  EXPECT_EQ(game.location(hammer), "ground");
  player.click(player.place_of("Sort"));
  EXPECT_EQ(game.count("scrap"), 1);
}

TEST_F(InventoryByMouse, ATooltipDescribesAndComparesWithWhatIsWorn) {
  worn("vest");
  const EntityId spare = game.give(backpack, "vest");
  player.settle();
  player.point(player.cell_of(spare));
  EXPECT_THAT(player.words(), Contains(testing::StartsWith("Steel plates")));
  EXPECT_THAT(player.words(), IsSupersetOf({"Damage taken", "−50%", "You wear"}));
}

TEST_F(InventoryByMouse, TheWheelScrollsAStashToItsLastRow) {
  opened("locker");
  const glm::vec2 bottom_left = glm::vec2(player.place_of("Locker").x + 10, 525);
  player.point(bottom_left);
  for (int step = 0; step < 30; ++step) player.press("Wheel Down", Meaning::down);
  player.drag(player.cell_of(scrap), bottom_left);
  EXPECT_EQ(game.number(scrap, "slot"), 291);
}

TEST_F(InventoryByMouse, CraftListsWhatIsLackingAndMakesWhatIsNot) {
  game.set(game.give(backpack, "cloth"), "quantity", 2);
  player.click(player.place_of("Craft"));
  EXPECT_THAT(player.words(), Contains("Needs Workbench nearby"));
  player.click({player.place_of("Make").x, player.place_of("2 Cloth").y - 8});
  EXPECT_EQ(game.value("total bandage"), "1");
  EXPECT_EQ(game.value("total cloth"), "0");
}

TEST_F(InventoryByMouse, AskingToTradeIsConfirmedUntilTheTradeOpens) {
  Actor& bob = game.join("bob", {21, 20});
  player.settle();
  player.click(player.place_of("Trade with bob"));
  EXPECT_THAT(player.words(), Contains("The trade opens when they answer."));
  bob.request("trade", {EntityId(ada)});
  player.settle();
  EXPECT_THAT(player.words(), Contains("You give"));
  EXPECT_THAT(player.words(), Not(Contains("The trade opens when they answer.")));
}

TEST_F(InventoryByMouse, BeingAskedToTradeDoesNotMoveTheButton) {
  Actor& bob = game.join("bob", {21, 20});
  player.settle();
  const glm::vec2 button = player.place_of("Trade with bob");
  bob.request("trade", {EntityId(ada)});
  player.settle();
  EXPECT_THAT(player.words(), Contains("bob would like to trade."));
  EXPECT_EQ(player.place_of("Trade with bob"), button);
}

TEST_F(InventoryByMouse, ADragEndsWellIfItsItemIsGone) {
  player.grab(player.cell_of(hammer));
  game.despawn(hammer);
  player.settle();
  player.press("Wheel Down", Meaning::down);
  player.let_go(player.cell(backpack, 20));
  player.settle();
  EXPECT_THAT(player.words(), Not(Contains("Hammer")));
  EXPECT_EQ(ada.client.refusal(), "");
}

TEST_F(InventoryByMouse, ADragGoesOnThroughAReloadThatRenumbersTheTypes) {
  player.grab(player.cell_of(hammer));
  game.edit("more.toml", "[item.anvil]\n[patch.item.'scavenging:hammer']\nlabel = 'Mallet'\n");
  game.edit("pack.toml", "name = 'own'\nrequires = ['test', 'scavenging']\n");
  game.value("reload");
  for (int tick = 0; tick < 30; ++tick) {
    game.step();
    player.frame();
  }
  player.let_go(player.cell(backpack, 20));
  player.settle();
  EXPECT_EQ(game.number(hammer, "slot"), 21);
  EXPECT_THAT(player.words(), Contains("Mallet"));
}

}  // namespace
}  // namespace patina

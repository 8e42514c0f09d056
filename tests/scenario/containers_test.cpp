// Containers' filters, limits of weight and grids.

#include "tests/support/item_game.hpp"

namespace patina {
namespace {

TEST(Containers, AnEntityHasSeveralAndEachTakesWhatItsFilterAllows) {
  ItemGame game(R"(
    [item.kit.containers]
    lenses = { slots = 1, accepts = ["optic"] }
    rest = { slots = 1, rejects = ["optic"] })");
  game.play("give ada kit as kit; give ada scope as sight; give ada hammer as tool");
  EXPECT_REFUSED(game, "request ada place tool kit 1", "does not go there");
  EXPECT_REFUSED(game, "request ada place sight kit 2", "does not go there");
  game.play("request ada move tool kit; expect tool slot 2; request ada move sight kit");
  game.play("expect sight slot 1; give ada scope as second");
  EXPECT_REFUSED(game, "request ada move second kit", "no room");
  EXPECT_REFUSED(game, "request ada swap second tool", "does not go there");
}

TEST(Containers, ALimitOfWeightHoldsForEveryWayInAtAnyDepth) {
  ItemGame game("[item.case]\ninventory = { slots = 4, max_weight = 4 }");
  game.play("give ada case as case; give case sack as inner");
  game.stack("ada", "scrap", 20, "pile");
  EXPECT_REFUSED(game, "request ada move pile case", "too heavy");
  EXPECT_REFUSED(game, "request ada place pile inner 1", "too heavy");
  const std::string inside = game.play("request ada move pile inner 4");
  game.play("request ada merge pile " + inside + "; expect case weight 4; expect pile quantity 14");
  EXPECT_REFUSED(game, "request ada merge pile " + inside, "too heavy");
  EXPECT_REFUSED(game, "request ada swap pile " + inside, "too heavy");
  game.play("request ada move " + inside + " case; expect ada weight 11");
}

TEST(Containers, AFullBagCountsWithItsContentsAgainstEveryLimit) {
  ItemGame game(R"(
    [item.case]
    inventory = { slots = 4, max_weight = 4 }
    [character.porter]
    extends = "base:player"
    carry_capacity = 4)");
  game.play("give ada case as case; give ada sack as bag; give bag brick; give bag brick");
  EXPECT_REFUSED(game, "request ada move bag case", "too heavy");
  game.play("request ada drop bag; teleport ada 20 20; spawn porter 10 10.5 as porter; step 2");
  EXPECT_REFUSED(game, "request porter move bag porter", "too heavy");
  game.play("expect bag location ground");
}

TEST(Containers, WhatOnePickUpLetsOneCarryIsTakenInTheSameTick) {
  ItemGame game(R"(
    [character.porter]
    extends = "base:player"
    carry_capacity = 1
    [item.lever]
    modifies_holder = true
    modifiers = { carry_capacity = { flat = 2 } })");
  game.play("spawn porter 20 20 as porter; spawn lever 20.1 20; spawn brick 20.5 20 as brick");
  game.play("step 1; expect brick holder porter");
}

TEST(Containers, APickUpTakesAsManyAsCanBeCarriedAndGearRaisesThat) {
  ItemGame game(R"(
    [character.porter]
    extends = "base:player"
    carry_capacity = 4
    equipment = ["back"]
    [item.frame]
    wearable = { slot = "back" }
    modifiers = { carry_capacity = { flat = 2 } })");
  game.play(
      "spawn porter 20 20 as porter; spawn scrap 20 20 as pile; set pile quantity 50; step 2");
  game.play("expect porter weight 4; expect pile quantity 42");
  game.play("give porter frame as frame; request porter wear frame; step 2");
  game.play("expect porter weight 6; expect porter weight_limit 6; expect pile quantity 38");
  game.play("request porter drop frame; step 2; expect porter weight 6");
}

TEST(Containers, AnItemIsRotatedToFitAndLiesStraightAgainOutside) {
  ItemGame game("[item.rod]\nfootprint = [1, 3]\n[item.tray]\ninventory = { grid = [3, 2] }");
  game.play("give ada tray as tray; give ada rod as rod");
  EXPECT_REFUSED(game, "request ada place rod tray 1 0", "no room");
  game.play("request ada move rod tray; expect rod is_rotated true; give ada key as key");
  EXPECT_REFUSED(game, "request ada place key tray 3", "no room");
  game.play("request ada place rod tray 4 1; request ada place key tray 3");
  game.play("request ada move rod ada; expect rod is_rotated false");
}

TEST(Containers, SortingMergesWhatIsAlikeAndPutsTheLargestFirst) {
  ItemGame game("[item.slab]\nfootprint = [2, 2]");
  game.play("give ada backpack as bag");
  for (const char* name : {"one", "two", "brown"}) game.stack("bag", "nail", 8, name);
  game.play("condition brown rusty on; give bag slab as slab; request ada sort bag");
  game.play("expect slab slot 1; expect one quantity 16; expect brown quantity 8");
  game.play("expect bag carried 3");
}

}  // namespace
}  // namespace patina

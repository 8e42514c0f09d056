// Recipes, made at once or over time at a station.

#include "tests/support/item_game.hpp"

namespace patina {
namespace {

TEST(Recipes, TakeFromEveryBagAndTheProductMayUseTheRoomOfItsIngredients) {
  ItemGame game;
  game.play("give ada sack as bag; give ada key");
  game.stack("ada", "scrap", 2, "few");
  EXPECT_REFUSED(game, "request ada craft vest", "you need 5 scrap, and have 2");
  EXPECT_REFUSED(game, "request ada craft vets", "did you mean");
  game.stack("bag", "scrap", 4, "more");
  game.play("request ada craft vest; expect more quantity 1; expect ada carried 3");
  EXPECT_EQ(game.total("vest"), 1);
}

TEST(Recipes, WithNoRoomForTheProductNothingIsUsedUp) {
  ItemGame game;
  game.play("give ada key; give ada hammer; spawn anvil 11 10");
  game.stack("ada", "scrap", 6, "pile");
  EXPECT_REFUSED(game, "request ada craft vest", "no room");
  EXPECT_REFUSED(game, "request ada craft plate", "no room");
}

// Ada has all that the recipe `plate` needs.
class TimedRecipe : public testing::Test {
 protected:
  TimedRecipe() {
    game.play("give ada hammer as tool; spawn anvil 11 10 as anvil");
    game.stack("ada", "scrap", 4, "pile");
  }

  void expect_no_product_after(const std::string& change) {
    game.play("request ada craft plate; step 15; " + change + "; step 30");
    EXPECT_EQ(game.total("brick"), 0);
    EXPECT_EQ(game.total("scrap"), 4);
  }

  ItemGame game;
};

TEST_F(TimedRecipe, TakesItsSecondsAndKeepsItsTools) {
  game.play("request ada craft plate");
  EXPECT_REFUSED(game, "request ada craft plate", "already making");
  game.play("step 29; expect pile quantity 4; step 1; expect pile quantity 2");
  game.play("step 40; expect tool holder ada");
  EXPECT_EQ(game.total("brick"), 1);
}

TEST_F(TimedRecipe, NeedsItsStationAndItsTools) {
  game.play("teleport ada 20 10");
  EXPECT_REFUSED(game, "request ada craft plate", "you need to be at anvil");
  game.play("teleport ada 10 10; despawn tool");
  EXPECT_REFUSED(game, "request ada craft plate", "you need hammer");
}

TEST_F(TimedRecipe, MakesNothingIfAnIngredientLeaves) {
  expect_no_product_after("request ada drop pile 3");
}

TEST_F(TimedRecipe, MakesNothingIfAToolLeaves) { expect_no_product_after("request ada drop tool"); }

TEST_F(TimedRecipe, MakesNothingIfTheStationIsGone) { expect_no_product_after("despawn anvil"); }

TEST_F(TimedRecipe, MakesNothingIfTheCrafterDies) { expect_no_product_after("set ada health 0"); }

TEST_F(TimedRecipe, MakesNothingIfItsRoomIsTaken) { expect_no_product_after("give ada key"); }

TEST_F(TimedRecipe, StartsAfreshAfterAStop) {
  game.play(R"(request ada craft plate; step 20; request ada stop_crafting; request ada craft plate
               step 29; expect pile quantity 4; step 1; expect pile quantity 2)");
}

TEST_F(TimedRecipe, AClickOnAWidgetThatIsGoneOrDisabledDoesNothing) {
  EXPECT_REFUSED(game, "request ada click crafting own:plate", "not open");
  game.play("input ada interact; step 1");
  EXPECT_REFUSED(game, "request ada click crafting own:vest", "cannot do that now");
  EXPECT_REFUSED(game, "request ada click crafting stop", "has changed");
  game.play("request ada click crafting own:plate");
  EXPECT_REFUSED(game, "request ada click crafting own:plate", "has changed");
  game.play("step 30; expect pile quantity 2");
}

TEST(Recipes, OfTwoWhoTakeTheLastOneInATickOneHasIt) {
  ItemGame game;
  Actor& cy = game.join("cy", {30, 10});
  Actor& di = game.join("di", {32, 10});
  game.play("spawn chest 31 10 as box; request cy open box; request di open box");
  game.stack("box", "scrap", 5, "last");
  for (Actor* player : {&cy, &di}) {
    player->request("move", {game.id("last"), EntityId{*player}});
    player->request("craft", {std::string("vest")});
  }
  game.step(3);
  EXPECT_EQ(game.total("vest"), 1);
  EXPECT_EQ(game.total("scrap"), 0);
}

}  // namespace
}  // namespace patina

// Recipes, and NPCs that use them and the other item verbs.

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

// The character `worker`, whose tree is this.
std::string worker_with(std::string_view tree) {
  return fmt::format(R"(
    [character.worker]
    walker = {{ speed = 4.0, radius = 0.35 }}
    inventory = {{ slots = 4 }}
    equipment = ["body"]
    health = {{ max = 5 }}
    hands = {{}}
    collector = {{}}
    brain = {{ tree = "work" }}
    [query.chests]
    entities = "chest"
    within = 5
    [tree.work]
    {})",
                     tree);
}

TEST(NpcItems, AnNpcFetchesCraftsWearsAndAttaches) {
  ItemGame game(worker_with(R"(select = [
    { gear_up = true },
    { when = { carries = { scrap = 5 } }, craft = "vest" },
    { sequence = [{ survey = "chests" }, { take_from = "chests" }] }])"));
  game.play("spawn chest 31 10 as box; give box rifle as gun; give box scope as sight");
  game.stack("box", "scrap", 6, "pile");
  game.play("spawn worker 30 10 as worker; step 150; expect pile quantity 1");
  game.play("expect worker damage_taken 0.5; expect sight holder gun");
}

TEST(NpcItems, AnNpcStoresAllButWhatIsInItsHands) {
  ItemGame game(worker_with(R"(sequence = [{ survey = "chests" }, { store_in = "chests" }])"));
  game.play("spawn chest 31 10 as box; spawn worker 30 10 as worker; give worker hammer as tool");
  game.play("give worker key as key; step 60; expect key holder box; expect tool holder worker");
}

TEST(NpcItems, OfTwoWhoBuyTheLastOneOnePays) {
  ItemGame game(worker_with("barter = { takes = { coin = 3 }, gives = { nail = 2 } }"));
  game.play("spawn worker 12 11.5 as seller");
  game.stack("seller", "nail", 3, "stock");
  game.stack("ada", "coin", 3, "hers");
  game.stack("bob", "coin", 3, "his");
  game.play("request ada trade seller; request bob trade seller; step 60");
  EXPECT_REFUSED(game, "request ada offer hers", "not trading");
  game.play(
      "request bob offer his; step 30; request bob accept; step 30; expect his holder seller");
  game.play("expect stock quantity 1; request ada trade seller; step 60");
  EXPECT_REFUSED(game, "request ada offer hers", "not trading");
  EXPECT_EQ(game.total("nail"), 3);
}

TEST(NpcItems, ASellerTakesItsPriceAndNothingMore) {
  ItemGame game(worker_with("barter = { takes = { coin = 3 }, gives = { nail = 2 } }"));
  game.play("spawn worker 12 11.5 as seller; give ada key as key");
  game.stack("seller", "nail", 2, "stock");
  game.stack("ada", "coin", 50, "purse");
  const std::string try_it = "; step 30; request ada accept; step 30; ";
  game.play("request ada trade seller; step 60");
  game.play("request ada offer purse" + try_it + "expect purse holder ada");
  game.play("expect ada trade_accepted false; request ada split purse 47");
  game.play("request ada offer key" + try_it + "expect key holder ada; expect purse holder ada");
  game.play("request ada withdraw key" + try_it + "expect purse holder seller");
  game.play("expect purse quantity 3; expect stock holder ada");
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

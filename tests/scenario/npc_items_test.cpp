// NPCs that fetch, craft, wear, store and barter.

#include "tests/support/item_game.hpp"

namespace patina {
namespace {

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

}  // namespace
}  // namespace patina

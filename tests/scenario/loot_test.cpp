// Loot tables, where they are drawn, and the affixes that they roll.

#include <set>

#include <nlohmann/json.hpp>

#include "server/game/items/inventory.hpp"
#include "tests/support/item_game.hpp"

namespace patina {
namespace {

constexpr const char* places_content = R"(
  [loot.coins]
  entries = [{ type = "coin", quantity = 130 }]
  [loot.twice]
  entries = [{ table = "coins", quantity = 2 }]
  [object.till]
  extends = "base:chest"
  loot = { table = "coins", refill = 1 }
  [object.spot]
  loot = { table = "coins", refill = 1 }
  [character.miser]
  health = { max = 1 }
  drops = "twice"
)";

TEST(Loot, IsDrawnByFrequencyAndTheCommandChangesNothing) {
  ItemGame game(places_content);
  const std::uint64_t before = game.world().hash();
  const auto sums = nlohmann::json::parse(game.value("loot crate 10000"));
  EXPECT_NEAR(sums["own:scrap"].get<double>(), 10'000 * 2 * 0.75 * 3, 1200);
  EXPECT_NEAR(sums["own:vest"].get<double>(), 10'000 * 2 * 0.25, 250);
  EXPECT_EQ(game.value("loot twice 3"), R"({"own:coin":780})");
  EXPECT_EQ(game.world().hash(), before);
  EXPECT_THAT(game.error("loot crat 1"), HasSubstr("did you mean"));
}

TEST(Loot, AChestIsStockedOnceAndAgainOnlyWhenItIsEmpty) {
  ItemGame game(places_content);
  game.play("spawn till 11 10 as till; expect till carried 2; step 70; reload; step 70");
  EXPECT_EQ(game.total("coin"), 130);
  game.play("request ada open till");
  while (!carried_by(game.world(), game.id("till")).empty()) {
    game.play(fmt::format("request ada move {} ada",
                          raw(carried_by(game.world(), game.id("till")).front())));
  }
  game.play("step 70");
  EXPECT_EQ(game.total("coin"), 260);
}

TEST(Loot, ASpawnPointWaitsUntilItsLootIsTaken) {
  ItemGame game(places_content);
  game.play("spawn spot 20 20; step 70");
  EXPECT_EQ(game.total("coin"), 130);
  game.play("teleport ada 20 20; step 2; teleport ada 10 10; step 70");
  EXPECT_EQ(game.total("coin"), 260);
}

TEST(Loot, ADeathDropsItAndADespawnDoesNot) {
  ItemGame game(places_content);
  game.play("spawn miser 20 20 as one; despawn one; spawn miser 20 20 as other");
  game.play("set other health 0; step 1");
  EXPECT_EQ(game.total("coin"), 260);
  EXPECT_EQ(game.count("coin"), 4);
}

TEST(Loot, HasRolledAffixesANameAndARarity) {
  ItemGame game;
  std::set<double> damages;
  for (int chest = 0; chest < 5; ++chest) {
    const EntityId box = game.spawn("armoury", {20.0 + 2 * chest, 20});
    const EntityId gun = carried_by(game.world(), box).front();
    EXPECT_EQ(game.text(gun, "label"), "Keen Magnum of Haste");
    EXPECT_EQ(game.text(gun, "rarity"), "own:fine");
    EXPECT_NEAR(game.number(gun, "damage"), 3.5, 0.5);
    EXPECT_NEAR(game.number(gun, "cooldown"), 0.325, 0.0751);
    damages.insert(game.number(gun, "damage"));
  }
  EXPECT_GT(damages.size(), 1);
}

TEST(Loot, WhatDoesNotFitLiesBesideItsChestAndDoesNotPileUp) {
  ItemGame game(std::string(places_content) + R"(
    [object.tin]
    inventory = { slots = 1 }
    loot = "coins"
    [object.gun_case]
    extends = "till"
    inventory = { accepts = "optic" })");
  game.play("spawn tin 20 20 as tin; expect tin carried 1");
  EXPECT_EQ(game.total("coin"), 130);
  game.play("spawn gun_case 30 20 as case; step 100; expect case carried 0");
  EXPECT_EQ(game.total("coin"), 260);
}

}  // namespace
}  // namespace patina

// Containers' filters, limits of weight and grids, and the errors in item-heavy content.

#include "server/game/items/inventory.hpp"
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

TEST(ItemContent, EachErrorNamesItsKeyAndItsCause) {
  const std::vector<std::array<std::string, 3>> cases{
      {"[item.a]\nstack = 0", "stack", "1"},
      {"[item.b]\nweight = -1", "weight", "0"},
      {"[item.c]\nmodifiers = { sped = { flat = 1 } }", "sped", "did you mean 'speed'"},
      {"[item.d]\ninventory = { grid = [2, 2], slots = 1 }", "slots", "beside a grid"},
      {"[item.e]\nsupply = { effects = { condition = 'hastd' } }", "condition", "hasted"},
      {"[object.f]\nlock = {}", "lock", "needs a 'chest' or a 'door'"},
      {"[object.g]\nextends = 'safe'\nlock = { key = 'anvil' }", "key", "must be an item"},
      {"[character.h]\nstash = { slots = 1 }", "stash", "belongs on an object"},
      {"[object.i]\nextends = 'base:chest'\nstash = { slots = 1 }", "stash", "holds things"},
      {"[object.j]\ndrops = 'crate'", "drops", "needs a 'health'"},
      {"[object.k]\nloot = 'crat'", "loot", "did you mean"},
      {"[recipe.l]\ntakes = { scarp = 1 }\ngives = { key = 1 }", "scarp", "did you mean"},
      {"[recipe.m]\ntakes = { scrap = 1 }", "gives", "at least one"},
      {"[recipe.n]\ngives = { anvil = 1 }", "anvil", "must be an item"},
      {"[loot.o]\nentries = [{ table = 'o' }]", "loot.o", "names itself"},
      {"[loot.p]\nentries = [{ type = 'key', frequency = -1 }]", "frequency", "0"},
      {"[loot.q]\nentries = [{ type = 'key', quantity = [3, 1] }]", "quantity", "3"},
      {"[loot.r]\nentries = [{ type = 'key', rarity = 'epic' }]", "rarity", "epic"},
      {"[item.t]\nmodifiers = { speed = 1.5 }", "speed", "such as { multiplier = "},
      {"[item.u]\nwearable = 'body'", "wearable", "such as { slot = "},
      {"[patch.loot.crat]\nrolls = 1", "crat", "did you mean 'crate'"},
      {"[condition.s]\nduration = 0", "duration", "0"}};
  for (const auto& [content, key, cause] : cases) {
    EXPECT_THAT(content_errors(item_content(content)),
                testing::AllOf(HasSubstr("own.toml:"), HasSubstr(key), HasSubstr(cause)))
        << content;
  }
}

TEST(ItemContent, LootTablesNestEightDeepInWhateverOrderTheyAreNamed) {
  const auto chain = [](int tables) {
    std::string content = "[loot.t1]\nentries = [{ type = 'key' }]\n";
    for (int table = 2; table <= tables; ++table)
      content += fmt::format("[loot.t{}]\nentries = [{{ table = 't{}' }}]\n", table, table - 1);
    return content_errors(item_content(content));
  };
  EXPECT_EQ(chain(8), "");
  EXPECT_THAT(chain(9), HasSubstr("nests over 8 deep"));
}

TEST(ItemContent, WhatCanNeverTakeEffectIsWarnedOf) {
  EXPECT_EQ(ItemGame().value("reload"), R"({"warnings":[]})");
  const std::vector<std::array<std::string, 2>> cases{
      {"[item.a]\nwearable = { slot = 'bodi' }", "slot 'bodi'"},
      {"[item.b]\nmounts = { top = { accepts = ['optik'] } }", "tag 'optik'"},
      {"[item.c]\ninventory = { slots = 1, rejects = 'optik' }", "did you mean 'optic'"},
      {"[affix.d]\naccepts = ['optik']", "tag 'optik'"},
      {"[loot.e]\nentries = []", "gives nothing"},
      {"[loot.f]\nentries = [{ type = 'key', frequency = 0 }]", "gives nothing"},
      {"[patch.'base:magnum']\ngun = { spread = 5 }", "needs several projectiles"}};
  for (const auto& [content, warning] : cases)
    EXPECT_THAT(ItemGame(content).value("reload"), HasSubstr(warning)) << content;
}

TEST(ItemContent, ATypeWithTheNameOfASectionIsPatchedByThatName) {
  for (const char* id : {"loot", "recipe", "rarity", "affix"}) {
    ItemGame game(
        fmt::format("[item.{0}]\n[patch.{0}]\nweight = 3\nwearable = {{ slot = 'body' }}", id));
    game.play(fmt::format("give ada {} as it; expect it weight 3; request ada wear it", id));
  }
  ItemGame game("[item.loot]\n[patch.loot.crate]\nrolls = 0");
  EXPECT_EQ(game.value("loot crate 9"), R"({"own:scrap":0,"own:vest":0})");
}

}  // namespace
}  // namespace patina

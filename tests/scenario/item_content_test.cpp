// The content keys of an item-heavy game, and its errors and warnings.

#include <array>

#include "tests/support/item_game.hpp"

namespace patina {
namespace {

TEST(CoreItemContent, WorksAsWrittenWithEachOfItsVerbs) {
  Scenario game({.content = core_item_content});
  const auto play = [&](std::initializer_list<std::string> commands) {
    for (const std::string& command : commands) game.value(command);
    game.value("audit");
  };
  play({"player ada 10 10", "player bob 10 12", "give ada backpack as bag", "request ada wear bag",
        "give ada scrap as pile", "set pile quantity 20", "expect pile weight 10",
        "set pile label Junk", "expect pile label Junk", "set pile label scrap"});
  const std::string part = game.value("request ada split pile 8");
  play({"expect " + part + " quantity 8",
        "request ada merge " + part + " pile",
        "expect pile quantity 20",
        "request ada open bag",
        "request ada move pile bag 6",
        "expect bag weight 3",
        "request ada drop pile 4",
        "expect pile quantity 10",
        "request ada craft vest",
        "give ada rifle as gun",
        "give ada scope as sight",
        "request ada attach sight gun",
        "expect gun cooldown 0.6",
        "request ada trade bob",
        "request bob trade ada",
        "request ada offer gun",
        "request ada accept",
        "request bob accept",
        "expect gun holder bob",
        "expect sight holder gun"});
  EXPECT_EQ(game.value("total scrap"), "15");
  EXPECT_EQ(game.value("total vest"), "1");
  EXPECT_THAT(game.value("loot crate 10"), HasSubstr("\"own:scrap\":"));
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

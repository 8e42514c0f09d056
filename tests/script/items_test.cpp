// Transactions, modifiers, loot and requests from Lua.

#include "tests/support/item_game.hpp"
#include "tests/support/modded.hpp"

namespace patina {
namespace {

struct ItemMod : ItemGame {
  explicit ItemMod(std::string_view script, std::string_view content = {})
      : ItemGame(content, {.script = with_globals(script)}) {}

  // Calls a global function with the entities of these names.
  std::string call_line(std::string_view function, std::initializer_list<const char*> names) {
    std::string line = fmt::format("call {}", function);
    for (const char* name : names) line += fmt::format(" {}", raw(id(name)));
    return line;
  }
  std::string call(std::string_view function, std::initializer_list<const char*> names) {
    return play(call_line(function, names));
  }
};

TEST(LuaTransactions, OfTwoWhoBuyTheLastOneOnePays) {
  ItemMod game(R"(
    function buy(who, shop)
      local done, why = patina.transact({ { "take", who, "coin", 3 }, { "take", shop, "nail", 1 },
                                          { "give", who, "nail", 1 } })
      return done and "sold" or why
    end)");
  game.play("spawn chest 20 20 as shop; give shop nail");
  game.stack("ada", "coin", 3, "hers");
  game.stack("bob", "coin", 3, "his");
  EXPECT_EQ(game.call("buy", {"ada", "shop"}), "sold");
  EXPECT_THAT(game.call("buy", {"bob", "shop"}), HasSubstr("have 0"));
  game.play("expect his quantity 3; expect his location equipped");
  EXPECT_EQ(game.total("coin"), 3);
  EXPECT_EQ(game.total("nail"), 1);
}

TEST(LuaTransactions, HaveEveryOperationAndTellOfItAfterwards) {
  ItemMod game(R"(
    for _, event in ipairs({ "split", "merged" }) do
      patina.on(event, function(_, _, count) note(event .. count) end)
    end
    function shuffle(ada, bob, pile)
      local made = assert(patina.transact({ { "quantity", pile, 40 }, { "split", pile, 10 },
        { "move", pile, bob, 5 }, { "drop", pile, 4 }, { "destroy", pile, 1 } }))
      assert(patina.transact({ { "merge", made[2], pile, 3 } }))
      assert(patina.give(bob, "scrap", 60))
      return { patina.get(pile, "quantity"), patina.count(ada, "scrap"), patina.count(bob, "scrap") }
    end)");
  game.play("give ada scrap as pile");
  EXPECT_EQ(game.call("shuffle", {"ada", "bob", "pile"}), "[23,30,65]");
  EXPECT_THAT(game.value("notes"), HasSubstr("split10 split5 split4 merged3"));
  EXPECT_EQ(game.total("scrap"), 99);
}

TEST(LuaTransactions, BadOperationsChangeNothing) {
  ItemMod game(R"(
    function try(which, ada, pile, bag)
      local bad = {
        { "explode", pile }, { "split", pile, 0 }, { "split", pile }, { "split", pile, 1.5 },
        { "destroy", pile, 99 }, { "destroy", ada }, { "merge", pile, pile }, { "merge", pile, ada },
        { "move", ada, bag }, { "move", bag, bag }, { "move", bag, pile }, { "drop", ada },
        { "give", pile, "coin" }, { "give", ada, "anvil" }, { "give", ada, "key", 1000000000 },
        { "take", ada, "anvil" }, { "quantity", pile, 51 }, { "quantity", bag, 2 }, { "split", ada, 1 },
        7 }
      assert(patina.transact({ { "split", pile, 2 }, { "give", bag, "coin", 150 }, bad[tonumber(which)] }))
    end
    function reuse(pile, bag)
      assert(patina.transact({ { "destroy", bag }, { "move", pile, bag } }))
    end)");
  game.stack("ada", "scrap", 10, "pile");
  game.play("give ada sack as bag");
  int which = 0;
  for (const char* reason : {"no operation 'explode'",
                             "a whole number from 1",
                             "needs a count",
                             "a whole number from 1",
                             "and not 99",
                             "not an item",
                             "merged with itself",
                             "not an item",
                             "not an item",
                             "inside itself",
                             "does not go there",
                             "not an item",
                             "does not go there",
                             "not an item",
                             "4096 stacks",
                             "you need 1 anvil",
                             "give 1 to 50",
                             "give 1 to 1",
                             "not an item",
                             "a list is expected"}) {
    const std::string call = game.call_line(fmt::format("try {}", ++which), {"ada", "pile", "bag"});
    EXPECT_REFUSED(game, call, reason);
  }
  EXPECT_REFUSED(game, game.call_line("reuse", {"pile", "bag"}), "used up");
  game.call("try 21", {"ada", "pile", "bag"});
}

TEST(LuaTransactions, AMalformedOneIsAnErrorThatNamesTheOperationAndTheCause) {
  const std::vector<std::array<std::string, 2>> cases{
      {"{ take = { ada, 'coin' } }", "unknown key 'take'"},
      {"{ 'take', ada, 'coin' }", "operation 1: a list is expected"},
      {"{ fine, { 'take', ada, 'coin', count = 5 } }", "operation 2: unknown key 'count'"},
      {"{ fine, nil, fine }", "operation 2: a list is expected, not nil"},
      {"{ fine, { 'take', nil, 'coin' } }", "operation 2: an entity is expected, not nil"},
      {"{ fine, { 'take', ada, 'con' } }", "operation 2: unknown type 'con'"},
      {"{ fine, { 'drop', purse, 1, 2 } }", "operation 2: 'drop' was given too many"},
      {"{ fine, { 'split', purse } }", "operation 2: 'split' needs a count"},
      {"{ fine, { 'split', purse, 0 } }", "operation 2: the count must be"},
      {"{ {} }", "operation 1: its name is missing"}};
  std::string script;
  for (std::size_t at = 0; at < cases.size(); ++at) {
    script += fmt::format(
        "function try{}(ada, purse) local fine = {{ 'take', ada, 'coin' }} patina.transact({}) "
        "end\n",
        at, cases[at][0]);
  }
  ItemMod game(script);
  game.stack("ada", "coin", 9, "purse");
  for (std::size_t at = 0; at < cases.size(); ++at)
    EXPECT_REFUSED(game, game.call_line(fmt::format("try{}", at), {"ada", "purse"}), cases[at][1]);
}

TEST(LuaTransactions, GiveAResultForEachOperationOrTheNumberOfTheOneThatIsRefused) {
  ItemMod game(R"(
    function pay(ada, purse) return patina.transact({ { "take", ada, "coin" }, { "drop", purse } }) end
    function owe(ada)
      return (select(3, patina.transact({ { "take", ada, "coin" }, { "take", ada, "key" } })))
    end)");
  game.stack("ada", "coin", 9, "purse");
  EXPECT_EQ(game.call("owe", {"ada"}), "2");
  EXPECT_EQ(game.call("pay", {"ada", "purse"}), fmt::format("[true,{}]", raw(game.id("purse"))));
}

TEST(LuaItems, MoveAndDropTakeACount) {
  ItemMod game(R"(
    function share(purse, bob)
      assert(patina.move(purse, bob, 2) and patina.drop(purse, 3))
      return patina.count(bob, "coin")
    end
    function overdo(purse, bob) assert(patina.move(purse, bob, 99)) end)");
  game.stack("ada", "coin", 9, "purse");
  EXPECT_EQ(game.call("share", {"purse", "bob"}), "2");
  game.play("expect purse quantity 4; expect purse holder ada");
  EXPECT_REFUSED(game, game.call_line("overdo", {"purse", "bob"}), "not 99");
}

TEST(LuaTransactions, AVetoCancelsAllOfOneAndSeesTheWorldAsItWas) {
  ItemMod game(R"(
    patina.veto("dropped", function(item) return "all " .. patina.get(item, "quantity") .. " stay" end)
    patina.veto("worn", function() return "it itches" end)
    patina.veto("picked_up", function(item) return patina.get(item, "label") == "Bound" end))");
  game.stack("ada", "scrap", 10, "pile");
  game.play("give ada vest as vest; give bob key as key");
  EXPECT_REFUSED(game, "request ada drop pile 3", "all 10 stay");
  EXPECT_REFUSED(game, "request ada wear vest", "it itches");
  game.play(R"(set vest label Bound; request ada trade bob; request bob trade ada
               request ada offer vest; request bob offer key; request bob accept)");
  EXPECT_REFUSED(game, "request ada accept", "the mod own forbids it");
}

TEST(LuaTransactions, AHandlerMayDespawnWhatItIsToldOf) {
  ItemMod game(R"(
    for _, event in ipairs({ "split", "merged", "worn", "attached", "crafted", "traded" }) do
      patina.on(event, function(subject) note(event) patina.despawn(subject) end)
    end)");
  game.stack("ada", "scrap", 20, "pile");
  game.play(R"(request ada split pile 1; give ada scrap as one; request ada merge pile one 2
               give ada vest as vest; request ada wear vest; give ada rifle as gun
               give ada scope as sight; request ada attach sight gun; request ada trade bob
               request bob trade ada; request bob accept; request ada accept; request ada craft vest
               step 2)");
  EXPECT_EQ(game.value("notes"), "split merged worn attached traded crafted");
  EXPECT_EQ(game.total("scrap"), 12);
  EXPECT_EQ(game.script_messages(), "");
}

TEST(LuaModifiers, TheSameSourceReplacesAndEachEndsOnTime) {
  ItemMod game(R"(
    function boost(who) patina.modify(who, "source", { speed = { multiplier = 1.5 } }, { seconds = 5 }) end
    function boots(who) patina.modify(who, "boots", { speed = { flat = 1 } }) end
    function bare(who) patina.modify(who, "boots", {}) end
    function typo(who) patina.modify(who, "boots", { sped = { flat = 1 } }) end
    function terse(who) patina.modify(who, "boots", { speed = 1.5 }) end
    function nan(who) patina.modify(who, "boots", { speed = { flat = 0 / 0 } }) end)");
  game.call("boost", {"ada"});
  game.play("input ada move 1 0; step 30; input ada move 0 0");
  EXPECT_NEAR(game.number(game.id("ada"), "x"), 17.5, 0.01);
  game.call("boost", {"ada"});
  game.call("boots", {"ada"});
  game.play("step 149; expect ada speed 9; step 1; expect ada speed 6");
  EXPECT_REFUSED(game, game.call_line("typo", {"ada"}), "did you mean 'speed'");
  EXPECT_REFUSED(game, game.call_line("terse", {"ada"}), "such as { multiplier = 1.5 }");
  EXPECT_REFUSED(game, game.call_line("nan", {"ada"}), "out of range");
  game.call("bare", {"ada"});
  game.play("expect ada speed 5");
}

TEST(LuaItems, AModDrawsLootMakesRequestsAndTimesItsConditions) {
  ItemMod game(R"(
    patina.condition("dazed", { duration = 1, modifiers = { speed = { multiplier = 0.5 } } })
    function arm(who)
      local gun = patina.loot("weapon", who)[1]
      return { patina.get(gun, "rarity"), select(2, patina.request(who, "wear", gun)) }
    end)",
               "[item.gas]\nsupply = { effects = { condition = 'dazed' } }");
  EXPECT_EQ(game.call("arm", {"ada"}), R"(["own:fine","Keen Magnum of Haste cannot be worn"])");
  game.play(
      "give bob gas; input bob use; step 2; expect bob speed 2.5; step 30; expect bob speed 5");
}

TEST(LuaItems, LootThatFitsInPartIsListedWhole) {
  ItemMod game(R"(
    function fill(box)
      local counts = {}
      for at, stack in ipairs(patina.loot("ore", box)) do counts[at] = patina.get(stack, "quantity") end
      table.sort(counts)
      return table.concat(counts, " ")
    end)",
               R"(
    [item.ore]
    stack = 20
    weight = 1
    [object.tray]
    inventory = { slots = 2, max_weight = 7 }
    [loot.ore]
    entries = [{ type = "ore", quantity = 10 }])");
  game.play("spawn tray 30 30 as tray");
  EXPECT_THAT(game.call("fill", {"tray"}), HasSubstr("3 7"));
}

TEST(LuaItems, ASplitCopiesAModsFieldsAndStacksThatDifferInThemStayApart) {
  ItemMod game("", "[item.gem]\nstack = 9\ncomponents = { A = { n = 1 } }");
  game.stack("ada", "gem", 4, "marked");
  game.play("give ada gem as plain; set marked A.n 5");
  game.play("expect " + game.play("request ada split marked 1") + " A.n 5");
  EXPECT_REFUSED(game, "request ada merge marked plain", "differ");
}

TEST(LuaItems, AModKeepsItsOwnCommandsEffectsTasksAndFieldsOfTheSameNames) {
  Scenario game({.content = R"(
    [item.charm]
    supply = { effects = { condition = 7, cure = true } }
    components = { Quantity = { n = 3 } }
    [condition.locked]
    [condition.weight]
    [condition.range]
    [tree.own]
    craft = 1)",
                 .script = with_globals(R"(
    patina.command("total", "", function() return "the mod's" end)
    patina.command("loot", "", function() return "the mod's" end)
    patina.component("Quantity", { n = 0 })
    patina.task("craft", function() return "success" end)
    patina.effect("condition", function(_, value) note(value) end)
    patina.effect("cure", function() note("cured") end))")});
  EXPECT_EQ(game.value("total"), "the mod's");
  EXPECT_EQ(game.value("loot"), "the mod's");
  for (const char* command :
       {"player ada 10 10", "give ada charm as charm", "expect charm Quantity.n 3",
        "set charm locked true", "set charm weight true", "set charm range true",
        "expect charm own:weight true", "input ada use"})
    game.value(command);
  game.step();
  EXPECT_EQ(game.value("notes"), "7 cured");
}

TEST(LuaItems, ACommandThatAScriptHasHiddenReturnsWhenTheScriptGoes) {
  Scenario game({.content = "[item.charm]\nscripts = ['charm']",
                 .files = {{"charm.lua", R"(function on_script_loaded()
                              patina.command("total", "", function() return "the mod's" end)
                            end)"}}});
  game.value("spawn charm 10 10 as charm");
  EXPECT_EQ(game.value("total banana"), "the mod's");
  game.value("despawn charm");
  EXPECT_EQ(game.value("total banana"), "0");
}

TEST(LuaItems, AModsComponentOrConditionComesBeforeAStatOfTheSameName) {
  Scenario game({.content = "[item.clip]\ncomponents = { Magazine = { n = 3 } }\n[condition.reach]",
                 .script = with_globals(R"(
    patina.component("Magazine", { n = 0 })
    function look(clip)
      patina.set(clip, "reach", true)
      return { patina.get(clip, "Magazine"), patina.get(clip, "magazine"), patina.get(clip, "reach") }
    end)")});
  const EntityId clip = game.spawn("clip", {10, 10});
  EXPECT_EQ(game.value(fmt::format("call look {}", raw(clip))), "[true,true,true]");
  EXPECT_EQ(game.text(clip, "Magazine"), "true");
}

}  // namespace
}  // namespace patina

// What mods can do: events, vetoes, words for content, entities' scripts, and the examples.

#include <set>

#include "server/game/health/health.hpp"
#include "tests/script/modded.hpp"

namespace patina {
namespace {

TEST(Vetoes, ACancelledDropLeavesTheItemHeld) {
  Modded game(R"(
    patina.veto("dropped", function(item) return patina.is(item, "magnum") and "it is cursed" end)
    patina.veto("picked_up", function(item) return patina.is(item, "bat") end)
    patina.on("dropped", function() note("dropped") end)
  )");
  auto& ada = game.join("ada", {10, 10});
  const auto gun = game.give(ada, "magnum");
  const auto bat = game.spawn("bat", {10, 10});
  ada.drop();
  EXPECT_EQ(game.notes_after(3), "");
  EXPECT_EQ(game.location(gun), "equipped");
  EXPECT_EQ(game.location(bat), "ground");
  EXPECT_THAT(game.error(fmt::format("teleport {} 1 1", raw(gun))), HasSubstr("it is cursed"));
  game.set(ada, "health", 0);
  EXPECT_EQ(game.notes(), "dropped");
}

TEST(Vetoes, CanOnlyRead) {
  for (const char* meddling : {"patina.despawn(item)", "R:of().n = 1"}) {
    Modded game(fmt::format("patina.veto('dropped', function(item) {} end)", meddling));
    auto& ada = game.join("ada", {10, 10});
    const auto gun = game.give(ada, "magnum");
    ada.drop();
    game.step();
    EXPECT_EQ(game.location(gun), "equipped");
    EXPECT_EQ(game.value("get world R.n"), "0");
    EXPECT_THAT(game.script_messages(), HasSubstr("the veto of 'dropped' forbids that move"));
  }
}

TEST(Handlers, SeeAWholeMove) {
  Modded game(R"(
    for _, event in ipairs { "spawned", "picked_up", "equipped", "unequipped", "stored", "dropped", "used" } do
      patina.on(event, function(item) if patina.is(item, "magnum") then note(event .. ":" .. patina.get(item, "location")) end end)
    end
  )");
  auto& ada = game.join("ada", {10, 10});
  game.spawn("magnum", {10, 10});
  game.step();
  ada.use();
  game.step();
  ada.drop();
  EXPECT_EQ(game.notes_after(1),
            "spawned:ground picked_up:equipped equipped:equipped used:equipped unequipped:ground "
            "dropped:ground");
}

TEST(Handlers, MayDespawnWhatTheyAreToldAbout) {
  for (const char* event : {"spawned", "picked_up", "equipped", "unequipped", "dropped", "thrown",
                            "used", "hurt", "died", "claimed", "released"}) {
    for (const char* victim : {"first", "second or first"}) {
      Modded game(fmt::format(R"(function arm()
        patina.on("{0}", function(first, second) note("x") patina.despawn({1}) end)
        patina.on("{0}", function(first) if "{0}" ~= "released" then patina.get(first, "x") end end)
      end)",
                              event, victim));
      game.value("player ada 10 10");
      game.value("call arm");
      for (const char* command :
           {"spawn rifle 10 10", "spawn guard 14 10", "spawn turret 15 10", "input ada use",
            "input ada use", "input ada drop", "give ada grenade", "input ada press drop",
            "input ada release drop", "set ada health 0"}) {
        game.ask(command);
        game.run(700ms);
      }
      EXPECT_NE(game.notes(), "") << event;
      EXPECT_EQ(game.script_messages(), "") << event;
    }
  }
}

TEST(Effects, OneThatKillsTheEaterIsEatenOnce) {
  Modded game(
      "patina.effect('doom', function(user, value) note(value.omens[2]) patina.harm(user, 99) end)",
      {.content = "[item.toadstool]\nsupply.effects.doom = { omens = [1, 'crow'] }"});
  auto& ada = game.join("ada", {10, 10});
  game.give(ada, "toadstool");
  ada.use();
  EXPECT_EQ(game.notes_after(2), "crow");
  EXPECT_EQ(game.number(ada, "health"), 0);
  EXPECT_EQ(game.count("toadstool"), 0);
}

TEST(World, ScriptsSpawnAndMoveItemsAndAreToldWhyNot) {
  Modded game(R"(function play()
    local ada, chest = patina.find("ada"), patina.spawn("chest", 12, 10)
    local gun = patina.give(ada, "magnum")
    assert(patina.set(gun, "loaded", 2) and patina.move(gun, chest) and patina.carried(chest)[1] == gun)
    assert(patina.teleport(gun, 10, 13) and patina.near(ada, 5)[2] == gun)
    assert(patina.move(gun, ada) and patina.drop(gun))
    patina.harm(ada, 5) patina.heal(ada, 1)
    return { patina.get(gun, "ammo"), patina.get(ada, "health"), select(2, patina.spawn("bat", 50.5, 50)),
             select(2, patina.move(chest, ada)), (select(2, patina.set(gun, "loaded", 7))) }
  end)");
  game.value("player ada 10 10");
  EXPECT_THAT(game.value("call play"), AllOf(HasSubstr("[8,6.0,"), HasSubstr("in a wall"),
                                             HasSubstr("not an item"), HasSubstr("out of range")));
  game.step();
}

TEST(Components, AreTypedAndSentToTheirAudience) {
  Modded game(R"(
    Tag = patina.component("Tag", { text = "hi", on = true, owner = patina.nobody }, { seen_by = "owner" })
    Secret = patina.component("Secret", { n = 1 }, { seen_by = "server" })
    function tag(who) Secret:add(patina.find(who)) return Tag:add(patina.find(who), { owner = 1 }).text end
    function spoil(who) Tag:of(patina.find(who)).on = 1 end
  )");
  auto& ada = game.join("ada", {10, 10});
  auto& bob = game.join("bob", {12, 10});
  EXPECT_EQ(game.value("call tag ada"), "hi");
  EXPECT_THAT(game.error("call spoil ada"), HasSubstr("'on' takes true or false"));
  game.value("set world R.n 3");
  game.step(3);
  EXPECT_EQ(game.text(ada, "Tag.owner"), "1");
  EXPECT_EQ(ada.number(ada, "own:Tag.on"), 1);
  EXPECT_EQ(bob.number(ada, "own:Tag.on"), 0);
  EXPECT_EQ(ada.client.catalog().key("own:Secret.n"), Key::none);
  EXPECT_EQ(bob.client.globals().number(bob.client.catalog().key("own:R.n")), 3);
}

TEST(Trees, UseTasksAndConditionsFromLuaAndClaimsAreObserved) {
  Modded game(R"(
    patina.tree_condition("on_duty", function(_, wanted) return (R:of().n > 0) == wanted end)
    patina.task("march", function(npc, to, fresh)
      if fresh then A:of(npc).n = A:of(npc).n + 1 end
      local progress = patina.npc.walk_to(to[1], to[2])
      if progress == "success" then patina.npc.aim(90) patina.npc.press("drop") end
      return progress
    end)
    patina.on("claimed", function(_, _, object) note(patina.get(object, "label")) end)
    patina.on("released", function() note("released") end)
  )",
              {.content = R"(
    [character.marcher]
    extends = "guard"
    brain.tree = "march"
    components.A = {}
    [tree.march]
    when = { on_duty = true }
    sequence = [{ march = [53, 42] }, { survey = "gunner_slots" }, { when = { claim = "gunner_slots" }, wait = 99 }]
  )"});
  game.value("player ada 40 40");
  game.spawn("turret", {60, 42});
  const auto marcher = game.spawn("marcher", {48, 42});
  const auto bat = game.give(marcher, "bat");
  game.run(1s);
  EXPECT_EQ(game.number(marcher, "x"), 48);
  game.value("set world R.n 1");
  game.run(4s);
  EXPECT_LT(distance(game.position(marcher), {53, 42}), 0.5);
  EXPECT_EQ(game.number(marcher, "A.n"), 1);
  EXPECT_EQ(game.number(marcher, "facing"), 90);
  EXPECT_EQ(game.location(bat), "ground");
  game.value("set world R.n 0");
  EXPECT_EQ(game.notes_after(3), "Turret released");
}

TEST(EntityScripts, OwnWhatTheyRegister) {
  Modded game("",
              {.content = "[item.ticker]\nscripts = ['Ticker.lua']", .files = {{"ticker.lua", R"(
    mine = entity
    function on_script_loaded()
      update:add(system("tick", function() note("tick" .. mine) end))
      patina.on("picked_up", function() note("taken" .. mine) end)
    end
    function on_script_unloaded() note("bye" .. mine) end
  )"}}});
  const auto first = game.spawn("ticker", {1, 1});
  game.spawn("ticker", {5, 5});
  game.value("player ada 5 5");
  EXPECT_EQ(game.notes_after(1), "taken2 tick1 tick2");
  game.value("reload");
  game.despawn(first);
  EXPECT_EQ(game.notes_after(1), "bye1 tick2");
  EXPECT_EQ(game.script_messages(), "");
}

TEST(Commands, AreListedAndCannotDisplaceTheGames) {
  Modded game("function usurp(name) patina.command(name, '', print) end");
  Scenario plain;
  const std::string help = game.value("help");
  EXPECT_THAT(help, HasSubstr("\"notes\""));
  for (std::size_t at = help.find("\",\""); at != std::string::npos;
       at = help.find("\",\"", at + 1)) {
    const std::string name = help.substr(at + 3, help.find_first_of(" \"", at + 3) - at - 3);
    // These came after the first release, whose mods may have commands of the same names.
    if (std::set<std::string>{"characters", "loot", "prune", "request", "total", "travel"}.contains(
            name))
      continue;
    if (!plain.ask("help " + name).ok) continue;
    EXPECT_THAT(game.error("call usurp " + name), HasSubstr("already a command")) << name;
  }
}

TEST(Examples, FrostBuildsUpOnTheGroundSlowsAndTintsBlue) {
  Scenario game({.packs = {"frost"}});
  auto& ada = game.join("ada", {10, 10});
  const auto gun = game.spawn("magnum", {15, 10});
  game.run(2s);
  game.teleport(ada, {15, 10});
  game.run(10s);
  ada.drop();
  game.step(29);
  EXPECT_EQ(game.text(gun, "frozen"), "false");
  game.step();
  EXPECT_EQ(game.number(gun, "cooldown"), 1);
  EXPECT_EQ(ada.tint_of(gun), (Color{110, 180, 255}));
  game.condition(gun, "frozen", false);
  EXPECT_EQ(game.number(gun, "cooldown"), 0.5);
}

TEST(Examples, TheOilCanCleansRustAndIsNotWasted) {
  Scenario game({.packs = {"oil_can"}});
  auto& ada = game.join("ada", {10, 10});
  const auto can = game.give(ada, "oil_can");
  const auto gun = game.give(ada, "magnum");
  game.condition(gun, "rusty");
  for (int use = 0; use < 2; ++use) {
    ada.use();
    game.run(1s);
  }
  EXPECT_FALSE(game.rusty(gun));
  EXPECT_EQ(game.number(can, "durability"), 2);
}

TEST(Examples, TheWorkbenchMakesABatOfTwoPlanks) {
  Scenario game({.packs = {"crafting"}});
  auto& ada = game.join("ada", {10, 8.8});
  game.spawn("workbench", {10, 10});
  for (int count = 0; count < 3; ++count) game.give(ada, "plank");
  ada.interact();
  game.run(5s);
  EXPECT_EQ(game.count("plank"), 1);
  EXPECT_EQ(game.count("bat"), 1);
  EXPECT_EQ(game.number(ada, "carried"), 2);
}

TEST(Examples, InDeathmatchAllKillsOfTheDecidingTickCount) {
  for (const auto& [blue, news] : {std::pair{9, "It is a draw!"}, {8, "The red team wins!"}}) {
    Scenario game({.packs = {"deathmatch"}});
    auto& ada = game.join("ada", {10, 10});
    auto& bob = game.join("bob", {15, 10});
    game.value("set world Score.red 9");
    game.value(fmt::format("set world Score.blue {}", blue));
    for (const EntityId id : {EntityId(ada), EntityId(bob)}) game.set(id, "health", 1);
    harm(game.world(), bob, {1, DamageType::blunt, ada});
    harm(game.world(), ada, {1, DamageType::blunt, bob});
    game.step();
    EXPECT_EQ(game.value("get world Victory.news"), news);
    EXPECT_EQ(game.value("get world Score.blue"), std::to_string(blue + 1));
  }
}

TEST(Examples, DeathmatchKeepsTheScoreOnTheScreen) {
  Scenario game({.packs = {"deathmatch"}});
  auto& ada = game.join("ada", {10, 10});
  auto& bob = game.join("bob", {11, 10});
  const auto on_screen = [&](std::string_view label) {
    const auto& readouts = bob.client.catalog().readouts;
    const Value* value =
        bob.client.globals().find(std::ranges::find(readouts, label, &Readout::label)->key);
    return value != nullptr ? *value : Value();
  };
  EXPECT_EQ(game.text(bob, "team"), "blue");
  game.value("set world Score.red 9");
  game.set(bob, "health", 1);
  ada.use();
  game.run(1s);
  EXPECT_EQ(on_screen("Red"), Value(10.0));
  EXPECT_EQ(on_screen(""), Value(std::string("The red team wins!")));
  game.run(5s);
  EXPECT_EQ(on_screen("Red"), Value());
  EXPECT_EQ(game.script_messages(), "");
}

}  // namespace
}  // namespace patina

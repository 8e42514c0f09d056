// What mods can declare and change: effects, entities, components, tasks, commands, verbs, zones,
// tiles and cues.

#include <set>

#include "tests/script/talking.hpp"

namespace patina {
namespace {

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

TEST(ObjectVerbs, OneIsDoneAtOnceAndSeveralMakeAMenu) {
  Talking game(R"(
    patina.verb("shrine", "pray", "Pray", function() return "Nothing happens." end)
    patina.on("interacted", function(_, _, verb) note(verb) end))",
               {.content = R"(
    [object.spring]
    verbs.drink = { label = "Drink", effects = { heal = 2 } }
    [object.shrine]
    extends = "spring")"});
  game.play("set ada health 1; spawn spring 10.8 10 as spring");
  game.ada.interact();
  game.play("step 5; expect ada health 3; despawn spring; spawn shrine 10.8 10 as shrine");
  game.ada.interact();
  ASSERT_THAT(game.windows_of(game.ada), ElementsAre("verbs"));
  game.play("request ada click verbs pray");
  EXPECT_THAT(game.heard_by(game.ada), ElementsAre("Nothing happens."));
  EXPECT_THAT(game.windows_of(game.ada), IsEmpty());
  EXPECT_EQ(game.notes(), "drink pray");
  EXPECT_THAT(game.error("request ada interact shrine prey"), HasSubstr("did you mean 'pray'"));
  game.play("set ada x 14");
  EXPECT_THAT(game.error("request ada interact shrine drink"), HasSubstr("out of reach"));
}

TEST(Zones, AreEnteredAndExitedOnceEachThroughReloadsAndReconnects) {
  Talking game(R"(
    for _, event in ipairs { "entered", "exited" } do
      patina.on(event, function(who, zone) note(("%s:%s:%s"):format(event, zone, patina.in_zone(who, zone))) end)
    end)",
               {.content = R"(
    [patch."test:empty"]
    zones = [{ name = "camp", x = 20, y = 8, width = 4, height = 4 }, { name = "camp", x = 24, y = 8, width = 4, height = 4 },
             { name = "Fire", x = 25, y = 10 }])"});
  game.play("set ada x 21; step 2; set ada x 25.5; step 2");
  EXPECT_EQ(game.notes(), "entered:camp:true entered:fire:true");
  game.play("reload; step 5; set ada x 26.5; step 1");
  EXPECT_EQ(game.notes(), "exited:fire:false");
  game.ada.client.leave();
  EXPECT_EQ(game.notes_after(10), "exited:camp:false");
  game.rejoin(game.ada);
  EXPECT_EQ(game.notes_after(2), "entered:camp:true");
}

TEST(Tiles, AChangeIsSentBlocksSightAndOutlastsAReload) {
  Talking game(R"(
    function build(kind, x) return select(2, patina.set_tile(kind, tonumber(x), 10)) or "done" end
    function sees() return patina.line_of_sight(patina.find("ada"), 15, 10.5) end)");
  EXPECT_EQ(game.play("call sees"), "true");
  EXPECT_THAT(game.play("call build wall 10"), HasSubstr("is in the way"));
  EXPECT_THAT(game.play("call build wall -1"), HasSubstr("outside the map"));
  EXPECT_EQ(game.play("call build wall 12; step 10; call sees"), "false");
  EXPECT_TRUE(game.ada.client.map().solid(12, 10, 0));
  EXPECT_EQ(game.play("reload; call sees"), "false");
  EXPECT_EQ(game.play("step 30; call build open 12; step 10; call sees"), "true");
  EXPECT_FALSE(game.ada.client.map().solid(12, 10, 0));
}

TEST(Tiles, AWallDoesNotBuryAPlayerWhoIsAway) {
  Talking game("function build() return patina.set_tile('wall', 10, 10) end");
  game.ada.client.leave();
  EXPECT_EQ(game.play("step 10; call build"), "true");
  const Actor& again = game.rejoin(game.ada);
  EXPECT_GT(distance(game.position(again), {10.5, 10.5}), 0.8);
}

TEST(Cues, OneFromAScriptReachesThoseNearby) {
  Talking game(
      "function flash() patina.cue('glint', 12, 10) patina.cue('glint', patina.find('ada')) end",
      {.content = "[cue.glint]\nsound = 'base:chime'\nlight = { radius = 3 }"});
  game.play("call flash; step 5");
  ASSERT_EQ(game.ada.cues.size(), 2);
  for (const Cue& cue : game.ada.cues)
    EXPECT_EQ(game.ada.client.catalog().effect(cue.type, cue.kind)->light.radius, 3);
}

}  // namespace
}  // namespace patina

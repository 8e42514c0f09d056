// The game's events as mods hear and change them, and mods' own events and timers.

#include "tests/script/talking.hpp"
#include "tests/support/item_game.hpp"

namespace patina {
namespace {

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

TEST(Hooks, DamageCanBeChangedBeforeItLands) {
  Talking game(R"(
    patina.before("hurt", function(victim, hit) hit.amount = hit.amount / 2 end)
    patina.before("hurt", function(victim, hit)
      if R:of().n > 0 then R:of().n, hit.amount = R:of().n - 1, -5 end
    end)
    patina.on("hurt", function(_, _, amount) note(amount) end)
    function strike(amount) patina.harm(patina.find("ada"), tonumber(amount)) end)");
  game.play(
      "call strike 16; expect ada health 2; set world R.n 1; call strike 16; expect ada health 2");
  EXPECT_EQ(game.notes(), "8.0");
  game.play("call strike 4; expect ada health 0");
}

TEST(Hooks, AnAmountThatIsNoNumberLeavesTheHarmAsItWas) {
  Talking game(R"(
    patina.before("hurt", function(_, hit) hit.amount = 0 / 0 end)
    function strike() patina.harm(patina.find("ada"), 3) end)");
  game.play("call strike; expect ada health 7");
  EXPECT_THAT(game.script_messages(), HasSubstr("'amount' takes a finite number"));
}

TEST(Hooks, InteractingOpeningCraftingAndTradingAreEachHeardAndVetoed) {
  for (const std::string event : {"interacted", "opened", "crafted", "traded"}) {
    ItemGame game("[recipe.nail]\ngives = { nail = 1 }",
                  {.script = with_globals(fmt::format(R"(
      patina.veto("{0}", function() return R:of().n == 0 and "not today" end)
      patina.on("{0}", function(who) note(who == patina.find("ada")) end))",
                                                      event))});
    game.play(
        "spawn chest 11 10 as box; request ada trade bob; request bob trade ada; request ada "
        "accept");
    const std::string request = event == "crafted"  ? "request ada craft nail"
                                : event == "traded" ? "request bob accept"
                                                    : "request ada open box";
    EXPECT_REFUSED(game, request, "not today");
    EXPECT_EQ(game.play("set world R.n 1; " + request + "; notes"), "true") << event;
  }
}

TEST(Hooks, AVetoedDoorStaysShutAndTheKeyPressIsAnswered) {
  Talking game(R"(
    patina.veto("opened", function() return "it is stuck" end)
    patina.on("interacted", function() note("interacted") end))");
  const EntityId door = game.spawn("door", {11, 10});
  game.ada.interact();
  game.run(300ms);
  EXPECT_EQ(game.text(door, "open"), "false");
  EXPECT_EQ(game.ada.client.refusal(), "it is stuck");
  EXPECT_EQ(game.error("request ada interact " + std::to_string(raw(door))), "it is stuck");
  EXPECT_EQ(game.notes(), "");
}

TEST(ModEvents, PassCopiesBetweenModsAndCanBeVetoed) {
  TempFolder other;
  other.write("pack.toml", "name = 'other'");
  other.write("main.lua", R"(
    patina.event("pong")
    patina.on("own:ping", function(list, gap, flag) patina.emit("pong", list.deep[2], gap, flag) end)
    patina.veto("own:ping", function(count) return count > 3 and "too many" end)
    patina.on("absent:thing", error))");
  Talking game(R"(
    patina.event("ping")
    patina.on("other:pong", function(...) note(("%s %s %s"):format(...)) end)
    function ping() patina.emit("ping", { deep = { 1, 2.5 } }, nil, false) end
    function may(count) return select(2, patina.allows("ping", tonumber(count))) or "yes" end
    function forge() patina.emit("died", 1) end)",
               {.packs = {other.path()}});
  EXPECT_EQ(game.play("call ping; notes"), "2.5 nil false");
  EXPECT_EQ(game.play("call may 3"), "yes");
  EXPECT_EQ(game.play("call may 4"), "too many");
  EXPECT_THAT(game.error("call forge"), HasSubstr("only the game raises"));
  EXPECT_THAT(content_errors("", {{"main.lua", "patina.on('own:typo', print)"}}),
              HasSubstr("main.lua:1: there is no event 'own:typo'"));
}

TEST(ModEvents, OneFromAScriptThatIsLoadingReachesOneThatLoadsAfterIt) {
  TempFolder other;
  other.write("pack.toml", "name = 'other'");
  other.write("main.lua",
              "patina.event('hello') function on_script_loaded() patina.emit('hello') end");
  Talking game(
      "function on_script_loaded() patina.on('other:hello', function() note('heard') end) end",
      {.packs = {other.path()}});
  EXPECT_EQ(game.notes(), "heard");
}

TEST(ModTimers, RingOnceOnTimeAndCanBeCancelled) {
  Talking game(R"(
    patina.event("ring")
    patina.on("ring", function(word, again)
      note(word)
      if again then patina.after(1, "ring", word) end
    end)
    function on_script_loaded() patina.after(5, "ring", "loaded") end
    function arm()
      patina.after(1, "ring", "twice", true)
      return patina.cancel(patina.after(1, "ring", "never"))
    end)");
  EXPECT_EQ(game.play("call arm; step 10"), "true");
  for (int count = 0; count < 10; ++count) game.play("reload");
  EXPECT_EQ(game.notes_after(19), "");
  EXPECT_EQ(game.notes_after(1), "twice");
  EXPECT_EQ(game.notes_after(29), "");
  EXPECT_EQ(game.notes_after(1), "twice");
  EXPECT_EQ(game.notes_after(300), "loaded");
}

}  // namespace
}  // namespace patina

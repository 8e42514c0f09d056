// What mods can hear, forbid and change.

#include "tests/script/talking.hpp"
#include "tests/support/item_game.hpp"

namespace patina {
namespace {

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
                  {.script = with_props(fmt::format(R"(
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

constexpr const char* diary = R"(
  Diary = patina.component("Diary", { pages = { "first" }, marks = {} })
  function diary() return Diary:add(patina.find("ada")) end
  function write(word) table.insert(diary().pages, word) diary().marks[word] = { at = #diary().pages, read = false } end
)";

TEST(TableFields, AreOrdinaryTablesThatAreKept) {
  Talking game(diary, {.content = "[item.book]\ncomponents = { Diary = { pages = [1, 2.5], marks = "
                                  "{ b = true, a = 'x' } } }"});
  game.play("call write second; reload; call write third");
  EXPECT_EQ(game.play("get ada Diary.pages"), "{'first', 'second', 'third'}");
  EXPECT_EQ(game.play("get ada Diary.marks"),
            "{second = {at = 2, read = false}, third = {at = 3, read = false}}");
  EXPECT_EQ(game.play("spawn book 30 30 as book; get book Diary.marks"), "{a = 'x', b = true}");
}

TEST(TableFields, AreSharedWithAnotherModThatACallLeadsTo) {
  TempFolder other;
  other.write("pack.toml", "name = 'other'");
  other.write("main.lua", R"(
    local Bank = patina.component("Bank", { books = { gold = { count = 0 }, debt = 1 } })
    patina.effect("double", function(user)
      local books = Bank:of(user).books
      books.gold.count, books.debt, books.bonus = books.gold.count * 2, nil, true
    end))");
  Talking game(R"(
    local effects = patina.parts("charm")["own:charm"]:effects()
    function pay()
      local ada = patina.find("ada")
      local gold = patina.component("other:Bank"):add(ada).books.gold
      gold.count = 5
      effects:apply(ada)
      gold.count = gold.count + 1
    end)",
               {.content = "[item.charm]\ncharm = { double = true }", .packs = {other.path()}});
  EXPECT_EQ(game.play("call pay; get ada Bank.books"), "{bonus = true, gold = {count = 11}}");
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

TEST(TableFields, KeepWhatWasDoneBeforeAnErrorAndRefuseWhatCannotBeSaved) {
  Talking game(std::string(diary) + R"(
    function stumble() write("kept") error("oops") end
    function odd() diary().pages[1] = print end
    function loop() diary().marks.self = diary().marks end
    function huge() for at = 1, 1025 do diary().pages[at] = at end end
    patina.veto("said", function(who) Diary:of(who).pages[1] = "forged" end))");
  EXPECT_THAT(game.error("call stumble"), HasSubstr("oops"));
  EXPECT_THAT(game.error("call odd"), HasSubstr("'own:Diary.pages' may hold only"));
  EXPECT_THAT(game.error("call loop"), HasSubstr("5 deep"));
  EXPECT_THAT(game.error("call huge"), HasSubstr("1024 values"));
  EXPECT_THAT(game.error("request ada say hello"), HasSubstr("veto has failed"));
  EXPECT_EQ(game.play("get ada Diary.pages"), "{'first', 'kept'}");
}

}  // namespace
}  // namespace patina

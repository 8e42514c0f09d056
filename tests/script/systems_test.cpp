// Script systems: schedules, order, run conditions, parameters and threads.

#include "server/game/setup.hpp"
#include "tests/process_kit/temp_folder.hpp"
#include "tests/support/modded.hpp"

namespace patina {
namespace {

TEST(Systems, TheDocumentedExampleCountsSeconds) {
  Scenario game({.content = "[item.cell]\ncomponents = { Charge = { level = 0 } }", .script = R"(
local Charge = patina.component("Charge", { level = 0 })
function on_script_loaded()
  patina.schedule("Update"):add(
    patina.system("charge", function(rows)
      for entity, charge in rows:each() do charge.level = charge.level + 1 end
    end)
      :query(patina.query():component(Charge))
      :run_if(patina.conditions.on_timer(1.0)))
end)"});
  auto& ada = game.join("ada", {10, 10});
  const auto cell = game.spawn("cell", {15, 10});
  game.step(Tick{90} - game.world().now());
  EXPECT_EQ(game.text(cell, "Charge.level"), "2");
  game.step();
  EXPECT_EQ(game.text(cell, "Charge.level"), "3");
  EXPECT_EQ(ada.number(cell, "own:Charge.level"), 3);
  EXPECT_THAT(game.error("get ada Charge.level"), HasSubstr("has no"));
}

TEST(Schedules, AreFoundByNameListedAndDrawn) {
  Modded game(R"(
    patina.schedule("Dawn"):add(noting("crow"))
    update:add(noting("mine"):after("walking.step"))
    function look() return { patina.schedules(), update:find("mine"), update:find("use.press"), update:find("x") or false } end
    function list() return table.concat(update:systems(), " ") end
    function draw() return update:dot() end
    function miss() patina.schedule("Updat") end
  )",
              {.feature = [](patina::Setup& setup) { setup.add_schedule("Dawn"); }});
  EXPECT_EQ(game.value("call look"), R"([["Dawn","Update"],"own:mine","use.press",false])");
  EXPECT_THAT(game.value("call list"),
              testing::ContainsRegex("control.aim.*walking.step.*own:mine"));
  EXPECT_THAT(game.value("call draw"), HasSubstr(R"("walking.step" -> "own:mine")"));
  EXPECT_EQ(game.value("call draw"), game.value("schedule Update"));
  EXPECT_THAT(game.error("call miss"), HasSubstr("did you mean 'Update'"));
  EXPECT_EQ(game.notes_after(1), "mine");
  game.world().write_resource<Schedules>().at("Dawn").run(game.world());
  EXPECT_EQ(game.notes(), "crow");
}

TEST(Order, FollowsNativeSystemsScriptSystemsAndSets) {
  Modded game(R"(
    local Place, Player = patina.component("Place"), patina.component("Player")
    local function watching(label)
      return system(label, function(rows) for _, place in rows:each() do note(label .. (place.x > 10 and "+" or "")) end end)
        :query(query():component_read(Place):with(Player))
    end
    note(update:add_set("late", { after = "game.timers" }))
    update:add(watching("d"):in_set("late"))
    update:add(watching("c"):after("game.movement"):before("script.own.late"))
    update:add(watching("b"):before("walking.step"):after("game.inputs"))
    update:add(watching("a"):before("b"))
    note(update:find_set("game.pickup") .. "," .. update:find_set("script.own.late"))
  )");
  game.value("player ada 10 10");
  game.value("input ada move 1 0");
  EXPECT_EQ(game.notes_after(1), "script.own.late game.pickup,script.own.late a b c+ d+");
}

TEST(Order, AnotherModFindsAndJoinsASetByItsFullName) {
  TempFolder first;
  first.write("pack.toml", "name = 'first'");
  first.write("main.lua", "patina.schedule('Update'):add_set('early', { before = 'game.inputs' })");
  Modded game(R"(function add()
    note(update:find_set("early"))
    update:add(noting("plain"):after("game.inputs"))
    update:add(noting("member"):in_set(update:find_set("script.first.early")))
  end)",
              {.packs = {first.path()}});
  game.value("call add");
  EXPECT_EQ(game.notes_after(1), "nil member plain");
}

TEST(Order, ACycleOrAnUnknownNameIsAnErrorAndTheRestRuns) {
  Modded game(R"(
    update:add(noting("hen"))
    update:add(noting("chick"):after("hen"))
    function close() update:add(noting("egg"):after("chick"):before("hen")) update:add(noting("x"):after("game.timer")) end
  )");
  game.value("call close");
  EXPECT_THAT(
      game.script_messages(),
      AllOf(HasSubstr("main.lua:4"), HasSubstr("cycle"), HasSubstr("own:hen"), HasSubstr("own:egg"),
            HasSubstr("own:chick"), HasSubstr("did you mean 'game.timers'")));
  EXPECT_EQ(game.notes_after(1), "hen chick");
}

TEST(Order, UnloadingWithdrawsASetAndItsNameKeepsItsIdentity) {
  Modded game(R"(
    function begin(who)
      patina.attach(patina.find(who), "sets")
      if update:find("member") then return end
      update:add(noting("member"):in_set("early"))
      update:add(noting("plain"):before("game.movement"):after("game.inputs"))
    end
    function stop(who) patina.detach(patina.find(who), "sets") return update:find_set("early") end
  )",
              {.files = {{"sets.lua", "update:add_set('early', { before = { 'game.inputs' } })"}}});
  game.value("spawn a 1 1 as x");
  game.value("call begin x");
  EXPECT_EQ(game.notes_after(1), "member plain");
  EXPECT_EQ(game.value("call stop x"), "null");
  EXPECT_EQ(game.notes_after(1), "plain member");
  game.value("call begin x");
  EXPECT_EQ(game.notes_after(1), "member plain");
}

TEST(Changes, AnAdditionStartsWithTheNextRunAndARemovalIsImmediate) {
  for (const char* manner : {"", ":exclusive()"}) {
    Modded game(fmt::format(R"(
      update:add(system("first", function()
        update:add(noting("new"))
        update:add(noting("newer"):before("new"))
        update:remove("doomed")
      end):run_if(when.run_once()){})
      update:add(noting("doomed"):after("first"))
    )",
                            manner));
    EXPECT_EQ(game.notes_after(1), "");
    EXPECT_EQ(game.notes_after(1), "newer new");
    EXPECT_EQ(game.script_messages(), "");
  }
}

TEST(Changes, ADuplicateOverwritesAndWarns) {
  Modded game(
      "update:add(system('x', function() note(1) end))\nupdate:add(system('x', function() note(2) "
      "end))");
  EXPECT_EQ(game.notes_after(1), "2");
  EXPECT_THAT(game.script_messages(), HasSubstr("main.lua:2: the system 'x' overwrites"));
}

TEST(RunConditions, AllMustHold) {
  Modded game(R"(
    Late = patina.resource("Late", { n = 0 }, { present = false })
    update:add(noting("exists"):run_if(when.resource_exists(Late)))
    update:add(noting("added"):run_if(when.resource_added(Late)))
    update:add(noting("changed"):run_if(when.resource_changed(Late)))
    update:add(noting("any"):run_if(when.any_with_component(B)))
    update:add(noting("once"):run_if(when.run_once()):run_if(when.resource_exists(Late)))
    update:add(noting("and"):run_if(when.and_(when.any_with_component(A), when.not_(when.any_with_component(B)))))
    update:add(noting("or"):run_if(when.or_(when.any_with_component(B), when.on_timer(0.1))))
    update:add(system("needs", function(late) note("n" .. late.n) end):resource_read(Late))
  )");
  EXPECT_EQ(game.notes_after(2), "");
  EXPECT_EQ(game.notes_after(1), "or");
  game.value("set world Late true");
  EXPECT_EQ(game.notes_after(1), "exists added changed once n0");
  game.value("set world Late.n 4");
  game.spawn("a", {1, 1});
  EXPECT_EQ(game.notes_after(1), "exists changed and n4");
  game.value("set world Late false");
  game.spawn("ab", {1, 1});
  EXPECT_EQ(game.notes_after(2), "any or any or");
}

TEST(RunConditions, AFalseOneNeverEntersLua) {
  Modded game(
      "update:add(noting('x'):query(query():component(A)):run_if(when.any_with_component(B)))");
  game.spawn("a", {1, 1});
  const std::string before = game.value("mods");
  game.step(100);
  EXPECT_EQ(game.value("mods"), before);
  game.spawn("ab", {1, 1});
  game.step();
  EXPECT_NE(game.value("mods"), before);
}

TEST(Parameters, ComeInTheOrderDeclared) {
  Modded game(R"(
    update:add(system("s", function(both, r, plain)
      r.n = r.n + both:count()
      for id, b, a in both:each() do note(id .. ":" .. a.n .. "," .. (b and b.n or "nil")) end
      for id, extra in plain:each() do note(id .. ":" .. tostring(extra)) end
      note(select(2, both:get(2)).n .. tostring(plain:get(2)))
    end):query(query():optional_read(B):component_read(A)):resource(R):query(query():with(A):without(B)))
  )");
  game.spawn("a", {1, 1});
  game.spawn("ab", {1, 1});
  game.spawn("magnum", {1, 1});
  EXPECT_EQ(game.notes_after(1), "1:1,nil 2:2,5 1:nil 2nil");
  EXPECT_EQ(game.value("get world R.n"), "2");
}

TEST(Parameters, AnOptionalComponentIsWrittenWhereItIsPresent) {
  Modded game(R"(update:add(system("s", function(rows)
    for id, a, b in rows:each() do if b then b.n = a.n else note(id) end end
  end):query(query():component_read(A):optional(B))))");
  game.spawn("a", {1, 1});
  const auto both = game.spawn("ab", {1, 1});
  EXPECT_EQ(game.notes_after(1), "1");
  EXPECT_EQ(game.number(both, "B.n"), 2);
}

TEST(Parameters, AddedAndChangedMeanSinceTheSystemLastRan) {
  Modded game(R"(
    local function tell(label) return function(rows) for id in rows:each() do note(label .. id) end end end
    update:add(system("added", tell("+")):query(query():added(A)):run_if(when.on_timer(0.1)))
    update:add(system("changed", tell("~")):query(query():changed(A)):run_if(when.on_timer(0.1)))
    function outside() return query():changed(A):rows():count() end
  )");
  const auto first = game.spawn("a", {1, 1});
  game.spawn("a", {1, 1});
  EXPECT_EQ(game.notes_after(3), "+1 +2 ~1 ~2");
  game.set(first, "A.n", 0.5);
  EXPECT_EQ(game.value("call outside"), "1");
  game.step();
  EXPECT_EQ(game.value("call outside"), "0");
  EXPECT_EQ(game.notes_after(5), "~1");
}

TEST(Access, ASystemTouchesOnlyWhatItDeclared) {
  const std::vector<std::pair<const char*, const char*>> trespasses{
      {"rows:get(1).n = 1", "may only be read"},
      {"r.n = 1", "may only be read"},
      {"local _ = B:of(1).n", "only its parameters"},
      {"local _ = A:of(2)", "only its parameters"},
      {"patina.set(1, 'x', 2)", "only its parameters"},
      {"patina.spawn('a', 1, 1)", "only its parameters"},
      {"query():component(B):rows()", "only its parameters"},
      {"kept.n = 1", "kept from an earlier call"},
      {"local _ = rows:get(1).m", "no field 'm'"}};
  for (const auto& [trespass, error_text] : trespasses) {
    Modded game(fmt::format(R"(
      function keep() kept = B:of(1) end
      update:add(system("s", function(rows, r) {} end):query(query():component_read(A):with(B)):resource_read(R))
    )",
                            trespass));
    game.spawn("ab", {1, 1});
    game.spawn("a", {1, 1});
    game.value("call keep");
    game.step();
    EXPECT_THAT(game.script_messages(), AllOf(HasSubstr("main.lua:3"), HasSubstr(error_text)))
        << trespass;
  }
}

TEST(Access, QueriesThatCouldMeetAreAnErrorAndTheSystemDoesNotRun) {
  Modded game(R"(function add()
    update:add(noting("clash"):query(query():component(A)):query(query():optional_read(A):with(B)))
    update:add(noting("apart"):query(query():component(A):with(B)):query(query():component(A):without(B)))
    update:add(noting("readers"):query(query():component_read(A)):query(query():component_read(A)))
  end)");
  game.value("call add");
  EXPECT_EQ(game.notes_after(1), "apart readers");
  EXPECT_THAT(game.script_messages(), HasSubstr("main.lua:2: the system 'clash' does not run"));
}

TEST(Access, AnExclusiveSystemMayTouchEverything) {
  Modded game(R"(update:add(system("s", function(rows)
    for id in rows:each() do
      note(id)
      patina.despawn(2)
      B:add(patina.spawn("magnum", 5, 5), { n = 7 })
    end
  end):query(query():component(A)):exclusive()))");
  game.spawn("a", {1, 1});
  game.spawn("a", {1, 1});
  EXPECT_EQ(game.notes_after(1), "1");
  EXPECT_EQ(game.count("magnum"), 1);
}

std::string batch_of(const std::string& graph, const std::string& system) {
  const std::size_t start = graph.find("batch", graph.find('"' + system + "\" [shape"));
  return graph.substr(start, graph.find('"', start) - start);
}

TEST(Threads, WhatDoesNotConflictRunsSideBySideWithTheSameResult) {
  TempFolder other;
  other.write("pack.toml", "name = 'other'\nrequires = ['own']");
  other.write("main.lua", R"(
    local function stir(label, component)
      patina.schedule("Update"):add(patina.system(label, function(rows)
        for id, value in rows:each() do
          value.n = value.n % 97 * 3 + math.random(100)
          if math.random() < 0.01 then patina.later(function() patina.spawn("ab", math.random(40), 1) end) end
        end
      end):query(patina.query():component(patina.component(component))))
    end
    stir("b", "own:B")
    stir("a", "own:A")
  )");
  const auto run = [&](int threads) {
    Modded game(R"(
      update:add(system("a", function(rows) for _, a in rows:each() do a.n = a.n + math.random() end end)
        :query(query():component(A)))
      update:add(noting("beside"):in_set("game.movement"):before("npcs.separate")
        :query(query():component_read(B)))
    )",
                {.packs = {other.path()}, .threads = threads});
    const std::string graph = game.value("schedule Update");
    EXPECT_EQ(batch_of(graph, "own:a"), batch_of(graph, "other:b"));
    EXPECT_NE(batch_of(graph, "own:a"), batch_of(graph, "other:a"));
    EXPECT_EQ(batch_of(graph, "own:beside"), batch_of(graph, "walking.step"));
    for (int count = 0; count < 200; ++count) game.spawn("ab", {1, 1});
    game.step(50);
    EXPECT_GT(game.count("ab"), 300);
    return game.value("hash");
  };
  EXPECT_EQ(run(1), run(2));
  EXPECT_EQ(run(1), run(4));
}

}  // namespace
}  // namespace patina

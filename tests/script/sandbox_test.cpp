// The guard against mistakes in scripts.

#include "server/script/sandbox.hpp"

#include <fstream>
#include <regex>
#include <set>
#include <sstream>

#include "server/script/lua.hpp"
#include "server/script/mods.hpp"
#include "tests/support/modded.hpp"

namespace patina {
namespace {

TEST(Sandbox, AnErrorRunsDestructors) {
  const auto witness = std::make_shared<int>();
  const Result<> outcome = Sandbox().protect("here", [&](lua_State* lua) {
    const std::vector copies{witness};
    raise(lua, "with {} copy", copies.size());
  });
  EXPECT_EQ(outcome.error(), "here: with 1 copy");
  EXPECT_EQ(witness.use_count(), 1);
}

TEST(Sandbox, AMistakeStopsThatSystemAndNamesItsLine) {
  const std::vector<std::pair<const char*, const char*>> mistakes{
      {"local x = nothing.field", "nil value"},
      {"error({})", "not a text"},
      {"while true do end", "instructions"},
      {"while true do pcall(function() while true do end end) end", "instructions"},
      {"xpcall(error, function() while true do end end)", "instructions"},
      {"local function f() return 1 + f() end f()", "stack overflow|memory"},
      {"local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(100000) .. i end", "memory"},
      {"local s = ('x'):rep(1e7) while true do local _ = s .. 'y' end", "instructions"},
      {"local _ = (''):rep(1e15)", "instructions"},
      {"table.move({}, 1, 1e15, 2)", "instructions"},
      {"table.insert(setmetatable({}, { __len = function() return 1e15 end }), 1, 0)",
       "instructions"},
      {"local _ = ('a'):rep(200):find(('a*'):rep(20) .. 'b')", "could take too long"},
      {"setmetatable({}, { __gc = print })", "not available"},
      {"setmetatable({}, { __mode = 'k' })", "not available"},
      {"getmetatable('').__index.rep = nil", "nil value"},
      {"local _ = ('%p'):format({})", "not available"},
      {"for _ in pairs({ [{}] = 1 }) do end", "no fixed order"},
      {"require('../../etc')", "has no script"},
      {"patina.spwan()", "did you mean 'spawn'"},
      {"R:of().n = 'x'", "takes a finite number"},
      {"R:of().n = 0 / 0", "takes a finite number"},
      {"patina.component('C', {})", "top level"},
      {"patina.spawn('magnum', 0 / 0, 1)", "out of range"}};
  for (const auto& [mistake, error_text] : mistakes) {
    Modded game(
        fmt::format("\nupdate:add(system('bad', function() note('bad') {} "
                    "end):exclusive())\nupdate:add(noting('good'))",
                    mistake));
    EXPECT_EQ(game.notes_after(2), "bad good good") << mistake;
    EXPECT_THAT(game.script_messages(),
                AllOf(testing::StartsWith("main.lua:2: "), testing::ContainsRegex(error_text),
                      HasSubstr("(mod own)")))
        << mistake;
  }
}

TEST(Sandbox, HasNoWayOut) {
  Modded game(R"(function list()
    local found = {}
    for _, name in ipairs { "io", "os", "debug", "package", "coroutine", "load", "loadfile", "dofile", "collectgarbage" } do
      found[#found + 1] = _G[name] and name
    end
    return #found == 0 and not string.dump and not math.randomseed
  end)");
  EXPECT_EQ(game.value("call list"), "true");
  EXPECT_THAT(content_errors("", {{"main.lua", "\x1bLua"}}),
              HasSubstr("main.lua:1: attempt to load a binary chunk"));
}

TEST(Sandbox, OrdinaryLuaWorksAndIsTheSameInEveryRun) {
  const char* script = R"lua(function try()
    local keys = {}
    for key in pairs({ b = 1, a = 1, [10] = 1, [2] = 1, [2.5] = 1, [true] = 1 }) do table.insert(keys, tostring(key)) end
    local list = {}
    for i = 1, 2000 do list[i] = { rank = i % 3, i = i } end
    table.sort(list, function(a, b) return a.rank < b.rank end)
    for i in next, list, 1 do assert(list[i - 1].rank < list[i].rank or list[i - 1].i < list[i].i) end
    table.insert(keys, 1, table.remove(keys))
    assert(select(5, ("give ada hand_cannon at 20.5 17.5 now"):match("^" .. ("(%S+)%s+"):rep(5))) == "20.5")
    assert(select(9, ("field one,"):rep(9):match(("([^,]*),"):rep(9))) == "field one")
    assert(#(" word"):rep(1000):match("^%s*(.-)%s*$") == 4999)
    local _, why = pcall(function() error("oh") end)
    return { table.concat(keys, " "), (next({ z = 1, y = 2 })), next({}) == nil, tostring({}), ("%s%%p"):format(print), why,
             select(2, xpcall(error, function(e) return e .. "!" end, "ah")) }
  end
  function draw() return { math.random(1000000), math.random(5, 5) } end)lua";
  Modded game(script);
  EXPECT_EQ(game.value("call try"),
            R"(["b true 2 2.5 10 a","y",true,"table","function%p","line 12: oh","ah!"])");
  const std::string drawn = game.value("call draw");
  EXPECT_EQ(Modded(script).value("call draw"), drawn);
  EXPECT_NE(Modded(script, {.seed = 2}).value("call draw"), drawn);
}

TEST(Sandbox, CallsThatFeedEachOtherAreStopped) {
  for (const char* script : {"function go() patina.later(go) end",
                             "function go() for _ = 1, 1e6 do end patina.later(go) end",
                             "function go() patina.spawn('hopper', 1, 1) end"}) {
    Modded game(
        script,
        {.content = "[item.hopper]\nscripts = ['hop']",
         .files = {{"hop.lua", "function on_script_loaded() patina.despawn(entity) go() end"}}});
    game.value("call go");
    EXPECT_THAT(game.script_messages(), HasSubstr("keep causing each other")) << script;
  }
}

TEST(Sandbox, WhatFailsLaterIsNotTriedAgain) {
  Modded game(
      "update:add(system('s', function() for _ = 1, 200 do patina.later(function() note(1) "
      "error('x') end) end end))");
  EXPECT_EQ(game.notes_after(3), "1");
  EXPECT_EQ(game.script_messages(),
            "main.lua:1: x; what that line leaves for later is stopped (mod own)\n");
}

TEST(Scripts, AreReadAsPeopleSaveThem) {
  Scenario game({.files = {{"Main.LUA",
                            "\xEF\xBB\xBFlocal lib = require('My "
                            "Lib.Maths')\r\npatina.command('two', '', lib.two)\r\n"},
                           {"my lib/maths.lua", "return { two = function() return 2 end }"}}});
  EXPECT_EQ(game.value("TWO"), "2");
  const std::string deep = std::string(100, 'd') + "/unused.lua";
  EXPECT_THAT(content_errors("", {{deep, "\r\n\r\nif then"}}), testing::StartsWith(deep + ":3: "));
  EXPECT_THAT(content_errors("", {{"main.lua", "function on_script_loaded()\nerror('no') end"}}),
              HasSubstr("main.lua:2: no"));
  EXPECT_THAT(
      content_errors("[item.x]\ncomponents.Charge.levle = 1",
                     {{"main.lua", "patina.component('Charge', { level = 0 })"}}),
      HasSubstr("own.toml:2: item.x.components.Charge.levle: unknown key (did you mean 'level'?)"));
}

std::set<std::string> names_in(const char* file, const char* pattern) {
  std::ostringstream read;
  read << std::ifstream(std::string(PATINA_SOURCE_DIR) + file).rdbuf();
  const std::string text = read.str();
  const std::regex name(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), name, 1),
          std::sregex_token_iterator()};
}

TEST(Api, TheAnnotationsAndTheManualListJustWhatIsBound) {
  const std::vector<std::string> names = script_api();
  const std::set<std::string> bound(names.begin(), names.end());
  ASSERT_GT(bound.size(), 50);
  EXPECT_EQ(names_in("/docs/patina.d.lua", R"(\n(?:function )?(\w+[.:][\w.]+)(?:\(| = nil))"),
            bound);
  std::set<std::string> described;
  for (const char* page : {"/docs/modding.md", "/docs/interface.md"})
    described.merge(names_in(page, R"(`(patina\.[\w.]+|[A-Z]\w+:\w+)[(`])"));
  EXPECT_EQ(described, bound);
}

}  // namespace
}  // namespace patina

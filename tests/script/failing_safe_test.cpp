// Vetoes that fail, and the ways to a metatable.

#include "server/script/mod.hpp"
#include "tests/script/modded.hpp"

namespace patina {
namespace {

TEST(Vetoes, OneThatFailsForbidsThatMoveAndStays) {
  for (const char* bug :
       {"error('bug')", "while true do end", "local function f() return 1 + f() end f()",
        "local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(100000) .. i end"}) {
    SCOPED_TRACE(bug);
    Modded game(fmt::format(R"(patina.veto("picked_up", function(item)
      if patina.is(item, "bat") then {} end
      return patina.is(item, "magnum")
    end)
    update:add(system("other", function() error("another bug") end)))",
                            bug));
    game.value("player ada 10 10");
    const auto bat = game.spawn("bat", {10, 10});
    const auto gun = game.spawn("magnum", {10.1, 10});
    game.step(3);
    const auto plank = game.give(game.spawn("player", {30, 30}), "plank");
    EXPECT_EQ(game.location(bat), "ground");
    EXPECT_EQ(game.location(gun), "ground");
    EXPECT_NE(game.location(plank), "ground");
    EXPECT_THAT(game.script_messages(), HasSubstr("the veto of 'picked_up' forbids that move"));
  }
}

TEST(Vetoes, AFailingUseIsForbiddenAndTheErrorsStayFew) {
  Modded game("patina.veto('used', function() error('at ' .. patina.tick()) end)");
  game.value("player ada 10 10");
  game.value("give ada magnum as gun");
  for (int tick = 0; tick < 150; ++tick) {
    game.value("input ada use");
    game.step();
  }
  game.value("expect gun loaded 6");
  const ModReport report = report_on_mods(game.world()).front();
  EXPECT_GE(report.error_count, 150);
  EXPECT_EQ(report.errors.size(), Mod::max_reported);
}

TEST(Vetoes, AnEndlessOneCostsLittleAfterItsFirstCall) {
  Modded game(R"(rounds = 0 function spent() return rounds end
    patina.veto("picked_up", function() while true do rounds = rounds + 1 end end))");
  game.value("player ada 10 10");
  for (int count = 0; count < 200; ++count) game.spawn("bat", {10, 10});
  game.step();
  const double first = std::stod(game.value("call spent"));
  game.step();
  const double more = std::stod(game.value("call spent")) - first;
  EXPECT_GT(more, 0);
  EXPECT_LT(more, first / 20);
  game.value("expect ada carried 0");
}

TEST(Metatables, NoRouteSetsAForbiddenKey) {
  for (const char* key : {"__mode", "__gc", "__close"}) {
    for (const char* route :
         {"local m = {} setmetatable({}, m) m[key] = 'v'",
          "local m = {} setmetatable({}, m) rawset(m, key, 'v')",
          "getmetatable(setmetatable({}, {}))[key] = 'v'", "setmetatable({}, { [key] = false })",
          "local m = setmetatable({}, { __newindex = rawset }) setmetatable({}, m) m[key] = 'v'",
          "local m = {} setmetatable({}, m) setmetatable(m, {}) m[key] = 'v'",
          "local m = {} setmetatable({}, m) setmetatable(m, nil) m[key] = 'v'",
          "local m = {} setmetatable(m, m) m[key] = 'v'",
          "local m = {} setmetatable({}, m) setmetatable({}, { __newindex = m })[key] = 'v'",
          "local m = setmetatable({}, { __metatable = 1 }) setmetatable({}, m) m[key] = 'v'",
          "getmetatable(patina)[key] = 'v'"}) {
      const Result<> outcome = Sandbox().protect("", [&](lua_State* lua) {
        Binder(lua).functions({});
        load_chunk(lua, "main.lua", fmt::format("local key = '{}' {}", key, route));
        lua_call(lua, 0, 0);
      });
      ASSERT_FALSE(outcome) << route;
      EXPECT_EQ(outcome.error(), "main.lua:1: __gc, __mode and __close are not available") << route;
    }
  }
}

TEST(Metatables, ClassesWorkAsInPlainLua) {
  Modded game(R"(function try()
    local Base, Derived = {}, {}
    setmetatable(Derived, Base)
    local object = setmetatable({}, Derived)
    assert(object.greet == nil and getmetatable(Base) == nil and getmetatable(Derived) == Base)
    Base.__index, Derived.__index = Base, Derived
    function Base.greet() return "hello" end
    assert(object.greet() == "hello" and object.other == nil)

    Derived[1] = "x"
    assert(#Derived == 1 and Derived ~= Base and tostring(Derived) == "table" and not pcall(Derived))
    function Base.__call(class, n) return setmetatable({ n = n }, class), 2 end
    function Base.__len() return 7 end
    function Base.__tostring() return "a class" end
    function Base.__add(a, b) return type(a) .. type(b) end
    assert(Derived(3).n == 3 and select(2, Derived()) == 2 and #Derived == 7)
    assert(tostring(Derived) == "a class" and 1 + Derived == "numbertable")
    assert(Derived - setmetatable({}, { __sub = function() return 4 end }) == 4)

    local log = {}
    Base.__newindex = log
    Derived.fresh = 1
    assert(log.fresh == 1 and rawget(Derived, "fresh") == nil)
    Base.__index = function(class, key) return class == Derived and key end
    assert(object.echo == "echo")
    Base.__metatable = "mine"
    assert(getmetatable(Derived) == "mine" and not pcall(setmetatable, Derived, {}))

    local data = { __mode = "fast" }
    data.__gc = rawset(data, "__close", 1)
    return tostring(setmetatable({}, { __metatable = { __tostring = true } }))
  end)");
  EXPECT_EQ(game.value("call try"), "table");
}

}  // namespace
}  // namespace patina

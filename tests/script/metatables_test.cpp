// Metatables work as in plain Lua, except for the keys that the sandbox forbids.

#include "server/script/lua.hpp"
#include "server/script/sandbox.hpp"
#include "tests/support/modded.hpp"

namespace patina {
namespace {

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

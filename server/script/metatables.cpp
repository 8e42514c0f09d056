// Lua reads `__mode` at each collection, so a check in `setmetatable` is not enough. A table that
// serves as a metatable therefore gets a guard as its own metatable, whose `__newindex` sees every
// new key. If a script gives that table a metatable too, as classes do to inherit, the guard
// forwards each event to it. Scripts never see a guard.

#include "server/script/metatables.hpp"

#include <algorithm>
#include <array>

#include "server/script/lua.hpp"

namespace patina {
namespace {

constexpr std::array forbidden_keys{"__gc", "__mode", "__close"};
constexpr std::array forwarded_events{
    "__call", "__tostring", "__len", "__eq",   "__lt",   "__le",   "__concat",
    "__unm",  "__add",      "__sub", "__mul",  "__div",  "__idiv", "__mod",
    "__pow",  "__band",     "__bor", "__bxor", "__bnot", "__shl",  "__shr"};

// Their addresses are keys. The first is in both guards, and the others are in the registry.
constexpr char guard_mark = 0;
constexpr char plain_guard = 0;
constexpr char forwarding_guard = 0;
constexpr char own_metatables = 0;  // Of guarded tables, which it holds weakly.

[[noreturn]] void refuse(lua_State* lua) {
  raise(lua, "__gc, __mode and __close are not available");
}

// For a write of the value at index 3 under the key at index 2.
void check_write(lua_State* lua) {
  if (lua_type(lua, 2) == LUA_TSTRING && !lua_isnil(lua, 3) &&
      std::ranges::find(forbidden_keys, text_at(lua, 2)) != forbidden_keys.end()) {
    refuse(lua);
  }
}

bool is_guarded(lua_State* lua, int index) {
  if (lua_getmetatable(lua, index) == 0) return false;
  const bool guarded = lua_rawgetp(lua, -1, &guard_mark) != LUA_TNIL;
  lua_pop(lua, 2);
  return guarded;
}

// The one that a script has set, or nil. Here and below, an index is absolute.
void push_metatable(lua_State* lua, int index) {
  if (is_guarded(lua, index)) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &own_metatables);
    lua_pushvalue(lua, index);
    lua_rawget(lua, -2);
    lua_remove(lua, -2);
  } else if (lua_getmetatable(lua, index) == 0) {
    lua_pushnil(lua);
  }
}

// Gives its type.
int push_metafield(lua_State* lua, int index, std::string_view name) {
  push_metatable(lua, index);
  if (lua_isnil(lua, -1)) return LUA_TNIL;
  push(lua, name);
  const int type = lua_rawget(lua, -2);
  lua_remove(lua, -2);
  return type;
}

// Takes the table's own metatable, or nil, off the stack.
void set_behind_guard(lua_State* lua, int index) {
  const bool forwards = !lua_isnil(lua, -1);
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &own_metatables);
  lua_pushvalue(lua, index);
  lua_pushvalue(lua, -3);
  lua_rawset(lua, -3);
  lua_pop(lua, 2);
  lua_rawgetp(lua, LUA_REGISTRYINDEX, forwards ? &forwarding_guard : &plain_guard);
  lua_setmetatable(lua, index);
}

void guard(lua_State* lua, int index) {
  if (is_guarded(lua, index)) return;
  for (const char* key : forbidden_keys) {
    lua_pushstring(lua, key);
    if (lua_rawget(lua, index) != LUA_TNIL) refuse(lua);
    lua_pop(lua, 1);
  }
  push_metatable(lua, index);
  set_behind_guard(lua, index);
}

// Calls what is on top of the stack with all that is below it.
int call_handler(lua_State* lua) {
  lua_insert(lua, 1);
  lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
  return lua_gettop(lua);
}

int forward_index(lua_State* lua) {
  const int handler = push_metafield(lua, 1, "__index");
  if (handler == LUA_TFUNCTION) return call_handler(lua);
  if (handler == LUA_TNIL) return 1;
  lua_pushvalue(lua, 2);
  lua_gettable(lua, 3);
  return 1;
}

int forward_new_index(lua_State* lua) {
  check_write(lua);
  const int handler = push_metafield(lua, 1, "__newindex");
  if (handler == LUA_TFUNCTION) return call_handler(lua);
  lua_insert(lua, 2);
  handler == LUA_TNIL ? lua_rawset(lua, 1) : lua_settable(lua, 2);
  return 0;
}

// The event's name is the upvalue.
int forward_event(lua_State* lua) {
  const std::string_view event = text_at(lua, lua_upvalueindex(1));
  const int operands = event == "__call" ? 1 : std::min(lua_gettop(lua), 2);
  for (int index = 1; index <= operands; ++index) {
    if (!lua_istable(lua, index)) continue;
    if (push_metafield(lua, index, event) != LUA_TNIL) return call_handler(lua);
    lua_pop(lua, 1);
  }
  if (event == "__eq") {
    lua_pushboolean(lua, 0);
  } else if (event == "__len") {
    lua_pushinteger(lua, static_cast<lua_Integer>(lua_rawlen(lua, 1)));
  } else {
    raise(lua, "attempt to use a table value that has no {}", event);
  }
  return 1;
}

int set_metatable(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
  if (push_metafield(lua, 1, "__metatable") != LUA_TNIL)
    raise(lua, "cannot change a protected metatable");
  lua_settop(lua, 2);
  if (lua_istable(lua, 2)) guard(lua, 2);
  if (is_guarded(lua, 1)) {
    set_behind_guard(lua, 1);
  } else {
    lua_setmetatable(lua, 1);
  }
  return 1;
}

int get_metatable(lua_State* lua) {
  luaL_checkany(lua, 1);
  if (push_metafield(lua, 1, "__metatable") != LUA_TNIL) return 1;
  push_metatable(lua, 1);
  // One that the server has set meets its first script here.
  if (lua_istable(lua, -1)) guard(lua, lua_gettop(lua));
  return 1;
}

int raw_set(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  luaL_checkany(lua, 3);
  lua_settop(lua, 3);
  if (is_guarded(lua, 1)) check_write(lua);
  lua_rawset(lua, 1);
  return 1;
}

void push_guard(lua_State* lua) {
  lua_newtable(lua);
  lua_pushboolean(lua, 1);
  lua_rawsetp(lua, -2, &guard_mark);
  lua_pushcfunction(lua, forward_new_index);
  lua_setfield(lua, -2, "__newindex");
}

}  // namespace

void guard_metatables(lua_State* lua) {
  push_guard(lua);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &plain_guard);

  push_guard(lua);
  lua_pushcfunction(lua, forward_index);
  lua_setfield(lua, -2, "__index");
  for (const char* event : forwarded_events) {
    lua_pushstring(lua, event);
    lua_pushcclosure(lua, forward_event, 1);
    lua_setfield(lua, -2, event);
  }
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &forwarding_guard);

  lua_newtable(lua);
  lua_newtable(lua);
  push(lua, "k");
  lua_setfield(lua, -2, "__mode");
  lua_setmetatable(lua, -2);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &own_metatables);

  lua_register(lua, "setmetatable", set_metatable);
  lua_register(lua, "getmetatable", get_metatable);
  lua_register(lua, "rawset", raw_set);
}

int get_metafield(lua_State* lua) {
  push_metafield(lua, 1, text_at(lua, 2));
  return 1;
}

}  // namespace patina

// What the bindings that read and change the world share.
#pragma once

#include "server/game/stats/stats.hpp"
#include "server/script/lua.hpp"
#include "server/script/mod.hpp"

namespace patina {

inline const World& to_read(lua_State* lua) { return Mod::of(lua).world(lua, Rights::reading); }
inline World& to_change(lua_State* lua) { return Mod::of(lua).world(lua, Rights::everything); }

// What the world refuses is not an error of the script: it gets nil, and the reason.
template <class T>
int answer(lua_State* lua, const Result<T>& result) {
  if (!result) {
    lua_pushnil(lua);
    push(lua, result.error());
    return 2;
  }
  if constexpr (std::is_void_v<T>) {
    lua_pushboolean(lua, 1);
  } else {
    push(lua, *result);
  }
  return 1;
}

// A table of stats, each with `flat` and `multiplier`.
Modifiers modifiers_at(lua_State* lua, int index, const World& world);

// Answers a call whose arguments are those of this operation of `patina.transact`.
int run_operation(lua_State* lua, const char* name);

inline TypeId type_at(lua_State* lua, int index) {
  const Mod& mod = Mod::of(lua);
  return static_cast<TypeId>(
      or_raise(lua, mod.home().resource<Mods>().types->find(text_at(lua, index), mod.name())));
}

}  // namespace patina

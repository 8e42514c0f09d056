// What the bindings that read and change the world share.
#pragma once

#include "common/location.hpp"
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

// The same for a new entity, whose maker in the ledger is the running mod.
int answer_made(lua_State* lua, const Result<EntityId>& made);

// For what any code may do once there is a world.
inline void check_running(lua_State* lua) { Mod::of(lua).world(lua, Rights::parameters); }

// Does it at once and answers, if the call may change the world. Otherwise it is done later, and
// the answer is true.
inline int now_or_later(lua_State* lua, std::function<Result<>(World&)> action) {
  Mod& mod = Mod::of(lua);
  if (mod.call().rights == Rights::everything) return answer(lua, action(mod.home()));
  mod.defer(lua,
            [&world = mod.home(), action = std::move(action)] { std::ignore = action(world); });
  return answer(lua, Result<>());
}

// X Y [FLOOR]
Ground ground_at(lua_State* lua, int index, int usual_floor = 0);

// A table of stats, each with `flat` and `multiplier`.
Modifiers modifiers_at(lua_State* lua, int index, const World& world);

// Answers a call whose arguments are those of this operation of `patina.transact`.
int run_operation(lua_State* lua, const char* name);

// The number of a definition of that kind. A bare name means the running mod's own first.
inline std::size_t definition_named(lua_State* lua, std::string_view kind, std::string_view name) {
  const Mod& mod = Mod::of(lua);
  return or_raise(lua, mod.home().resource<Mods>().content->directory(kind).find(name, mod.name()));
}

inline TypeId type_at(lua_State* lua, int index) {
  const Mod& mod = Mod::of(lua);
  return static_cast<TypeId>(
      or_raise(lua, mod.home().resource<Mods>().types->find(text_at(lua, index), mod.name())));
}

}  // namespace patina

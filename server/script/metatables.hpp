// Keeps `__gc`, `__mode` and `__close` out of every metatable, however and whenever they are set.
// Weak tables and finalizers would show a script when the collector runs, which differs between
// runs.
#pragma once

#include <lua.h>

namespace patina {

// Replaces the globals `setmetatable`, `getmetatable` and `rawset`.
void guard_metatables(lua_State* lua);

// A Lua function of a value and a name: that field of its metatable, even if that is protected.
int get_metafield(lua_State* lua);

}  // namespace patina

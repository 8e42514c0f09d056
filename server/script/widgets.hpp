// Reads a script's description of a window.
#pragma once

#include "server/game/windows/stored_windows.hpp"
#include "server/script/lua.hpp"

namespace patina {

// Raises an error for any fault. It reads no component, so any system may call it.
StoredWindow window_at(lua_State* lua, int index, const World& world);

}  // namespace patina

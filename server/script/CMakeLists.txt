# This build of Lua raises errors as exceptions. The other would skip destructors.
# Its symbols have C linkage on Debian 12 and C++ linkage on 13. <lua.h> follows that, and <lua.hpp>
# does not.
pkg_check_modules(PATINA_LUA REQUIRED IMPORTED_TARGET GLOBAL lua5.4-c++)

patina_library(patina_script PUBLIC patina_game nlohmann_json::nlohmann_json
               PRIVATE PkgConfig::PATINA_LUA spdlog::spdlog)

# This build of Lua raises errors as exceptions. The other has the same symbols, and would skip
# destructors.
pkg_check_modules(PATINA_LUA REQUIRED IMPORTED_TARGET GLOBAL lua5.4-c++)

patina_library(patina_script PUBLIC patina_game nlohmann_json::nlohmann_json
               PRIVATE PkgConfig::PATINA_LUA spdlog::spdlog)

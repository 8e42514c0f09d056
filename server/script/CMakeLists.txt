# Lua must be compiled as C++, so that its errors are exceptions. A plain build skips destructors.
# Debian's has C linkage on 12 and C++ linkage on 13. <lua.h> follows that, and <lua.hpp> does not.
pkg_check_modules(PATINA_LUA IMPORTED_TARGET GLOBAL lua5.4-c++)

patina_library(patina_script PUBLIC patina_game nlohmann_json::nlohmann_json PRIVATE spdlog::spdlog)

if(PATINA_LUA_FOUND)
  target_link_libraries(patina_script PRIVATE PkgConfig::PATINA_LUA)
else()
  # -DFETCHCONTENT_SOURCE_DIR_LUA=FOLDER takes an unpacked release in place of the download.
  include(FetchContent)
  FetchContent_Declare(lua URL https://www.lua.org/ftp/lua-5.4.7.tar.gz DOWNLOAD_EXTRACT_TIMESTAMP OFF
                       URL_HASH SHA256=9fbf5e28ef86c69858f6d3d34eccc32e911c1a28b4120ff3e84aaa70cfbf1e30)
  FetchContent_MakeAvailable(lua)
  file(GLOB lua_files ${lua_SOURCE_DIR}/src/*.c)
  list(FILTER lua_files EXCLUDE REGEX "/luac?\\.c$")
  set_source_files_properties(${lua_files} PROPERTIES LANGUAGE CXX COMPILE_OPTIONS -w)
  add_library(patina_lua STATIC ${lua_files})
  target_include_directories(patina_lua SYSTEM PUBLIC $<BUILD_INTERFACE:${lua_SOURCE_DIR}/src>)
  target_link_libraries(patina_script PRIVATE patina_lua)
endif()

pkg_check_modules(PATINA_SDL REQUIRED IMPORTED_TARGET sdl2 SDL2_ttf SDL2_mixer fribidi harfbuzz stb)

patina_library(patina_client_sdl PUBLIC patina_client_ui patina_client_platform PkgConfig::PATINA_SDL)

add_executable(patina-client main.cpp)
target_link_libraries(patina-client PRIVATE patina_client_sdl CLI11::CLI11)
target_compile_definitions(patina-client PRIVATE PATINA_VERSION="${PROJECT_VERSION}")

# The browser's files use no header of Emscripten's, so CI can compile and lint them here.
file(GLOB web_files CONFIGURE_DEPENDS web/*.cpp ../platform/web/*.cpp)
add_library(patina_client_web OBJECT EXCLUDE_FROM_ALL ${web_files})
target_link_libraries(patina_client_web PRIVATE patina_client_sdl)

pkg_check_modules(PATINA_SDL REQUIRED IMPORTED_TARGET sdl2 SDL2_ttf SDL2_image SDL2_mixer epoxy
                  fribidi harfbuzz)

patina_library(patina_client_sdl PUBLIC patina_client_ui patina_net PkgConfig::PATINA_SDL)

add_executable(patina-client main.cpp)
target_link_libraries(patina-client PRIVATE patina_client_sdl CLI11::CLI11)
target_compile_definitions(patina-client PRIVATE PATINA_VERSION="${PROJECT_VERSION}")

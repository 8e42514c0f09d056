find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)

add_subdirectory(allocator)
add_subdirectory(loop)

patina_library(patina_app PUBLIC patina_net patina_session
               PRIVATE patina_cluster patina_loop patina_ops patina_persist patina_replay patina_web
                       CLI11::CLI11 spdlog::spdlog tomlplusplus::tomlplusplus Threads::Threads
               FOLDERS io modes settings)
set_property(SOURCE settings/command_line.cpp PROPERTY COMPILE_DEFINITIONS
             PATINA_VERSION="${PROJECT_VERSION}")

add_executable(patina-server main.cpp)
target_link_libraries(patina-server PRIVATE patina_app patina_allocator)

pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(patina-bench ${sources})
target_link_libraries(patina-bench PRIVATE patina_bots patina_loop patina_session patina_persist patina_process_kit
                      patina_scenario patina_allocator CLI11::CLI11 spdlog::spdlog
                      PkgConfig::SODIUM)
if(PATINA_SANITIZE)
  set_property(SOURCE allocations.cpp PROPERTY COMPILE_DEFINITIONS PATINA_SANITIZED)
else()
  set_property(SOURCE callgrind.cpp PROPERTY COMPILE_DEFINITIONS $<$<CONFIG:Release>:PATINA_PLAIN_RELEASE>)
endif()

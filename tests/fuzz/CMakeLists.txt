file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|seeds_test)\\.cpp$")
add_library(patina_fuzz_targets STATIC ${sources})
target_link_libraries(patina_fuzz_targets PUBLIC patina_scenario patina_net patina_persist
                      patina_replay PRIVATE patina_art_kit spdlog::spdlog)
target_compile_definitions(patina_fuzz_targets
                           PRIVATE PATINA_FUZZ_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

add_executable(fuzz_seeds_test seeds_test.cpp)
target_link_libraries(fuzz_seeds_test PRIVATE patina_fuzz_targets)
set_target_properties(fuzz_seeds_test PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
add_test(NAME Fuzz.TargetsPassTheirSeeds COMMAND fuzz_seeds_test)
set_tests_properties(Fuzz.TargetsPassTheirSeeds PROPERTIES TIMEOUT 300)

# Compiled in every build, and linked only where there is libFuzzer.
add_library(patina_fuzz_main OBJECT main.cpp)
target_link_libraries(patina_fuzz_main PUBLIC patina_common)
if(PATINA_FUZZ)
  add_executable(patina-fuzz)
  target_link_libraries(patina-fuzz PRIVATE patina_fuzz_main patina_fuzz_targets -fsanitize=fuzzer)
endif()

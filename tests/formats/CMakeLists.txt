patina_test(formats_test patina_scenario spdlog::spdlog)
target_compile_definitions(formats_test PRIVATE PATINA_FORMATS_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
                                                PATINA_OUTPUT_DIR="${CMAKE_CURRENT_BINARY_DIR}")

patina_test(open_server_tests patina_scenario patina_persist patina_replay spdlog::spdlog)
target_compile_definitions(open_server_tests
                           PRIVATE PATINA_FORMATS_DIR="${PROJECT_SOURCE_DIR}/tests/formats")

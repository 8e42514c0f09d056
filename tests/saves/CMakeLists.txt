find_package(SQLiteCpp REQUIRED)

patina_test(saves_tests patina_persist patina_replay patina_process_kit patina_client_core patina_net
            SQLiteCpp spdlog::spdlog)
target_compile_definitions(saves_tests PRIVATE PATINA_FORMATS_DIR="${PROJECT_SOURCE_DIR}/tests/formats")
add_dependencies(saves_tests patina-bots patina-server)

patina_test(script_tests patina_scenario patina_bots $<IF:$<TARGET_EXISTS:patina_lua>,patina_lua,PkgConfig::PATINA_LUA>)
target_compile_definitions(script_tests PRIVATE PATINA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

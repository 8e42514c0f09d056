patina_test(tiled_test patina_scenario patina_replay nlohmann_json::nlohmann_json)
target_compile_definitions(tiled_test PRIVATE PATINA_TILED_PACK="${CMAKE_CURRENT_SOURCE_DIR}/pack")

patina_test(load_tests patina_process_kit nlohmann_json::nlohmann_json)
add_dependencies(load_tests patina-bench patina-bots patina-server)
# CTest reads this once it has discovered the tests.
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/alone.cmake)

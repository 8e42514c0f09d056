patina_test(load_tests patina_process_kit nlohmann_json::nlohmann_json)
add_dependencies(load_tests patina-bench patina-bots patina-server)

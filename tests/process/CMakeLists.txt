patina_test(process_test patina_process_kit patina_client_core patina_net)
set_property(SOURCE layering_test.cpp PROPERTY COMPILE_DEFINITIONS
             PATINA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(process_test patina-bots)

find_package(Threads REQUIRED)

patina_library(patina_process_kit PUBLIC patina_common
               PRIVATE nlohmann_json::nlohmann_json Threads::Threads)
target_compile_definitions(patina_process_kit
                           PRIVATE PATINA_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

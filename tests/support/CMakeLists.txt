patina_library(patina_scenario PUBLIC patina_session patina_client_core patina_process_kit
               PRIVATE spdlog::spdlog)

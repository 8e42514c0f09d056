patina_library(patina_session PUBLIC patina_sim patina_replication PRIVATE spdlog::spdlog)

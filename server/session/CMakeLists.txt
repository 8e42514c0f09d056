find_package(tsl-robin-map REQUIRED)

patina_library(patina_session PUBLIC patina_sim patina_replication patina_secure tsl::robin_map
               PRIVATE spdlog::spdlog)

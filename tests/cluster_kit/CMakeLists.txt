find_package(SQLiteCpp REQUIRED)

# Clusters for tests: simulated in one thread, or of real servers on a real PostgreSQL.
patina_library(patina_cluster_kit PUBLIC patina_cluster patina_replay patina_scenario patina_net
               PRIVATE SQLiteCpp spdlog::spdlog)

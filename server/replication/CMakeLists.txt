find_package(tsl-robin-map REQUIRED)

patina_library(patina_replication PUBLIC patina_game tsl::robin_map)

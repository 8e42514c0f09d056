find_package(tsl-robin-map REQUIRED)

patina_library(patina_replication PUBLIC patina_game tsl::robin_map)

# The hottest loops of a tick are here.
target_compile_options(patina_replication PRIVATE $<$<CONFIG:Release>:-O3> -fno-math-errno)

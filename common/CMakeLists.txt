find_package(tsl-robin-map REQUIRED)

patina_library(patina_common PUBLIC fmt::fmt tl::expected PRIVATE tsl::robin_map
               FOLDERS memory os space)
add_subdirectory(net)
add_subdirectory(secure)

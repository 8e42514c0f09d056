find_package(tsl-robin-map REQUIRED)

patina_library(patina_common PUBLIC fmt::fmt tl::expected PRIVATE tsl::robin_map
               FOLDERS items memory os space)
add_subdirectory(models)
add_subdirectory(net)
add_subdirectory(secure)

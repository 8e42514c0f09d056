patina_library(patina_common PUBLIC fmt::fmt tl::expected)
add_subdirectory(net)

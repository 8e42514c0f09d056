find_package(tomlplusplus REQUIRED)

patina_library(patina_content PUBLIC patina_ecs PRIVATE tomlplusplus::tomlplusplus)

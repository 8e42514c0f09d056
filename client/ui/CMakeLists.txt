find_package(tomlplusplus REQUIRED)

patina_library(patina_client_ui RECURSE PUBLIC patina_client_view PRIVATE tomlplusplus::tomlplusplus)

find_package(glm REQUIRED)
pkg_check_modules(PATINA_GLTF REQUIRED IMPORTED_TARGET tinygltf)
patina_library(patina_client_view RECURSE PUBLIC patina_client_core glm::glm PRIVATE PkgConfig::PATINA_GLTF)

find_package(glm REQUIRED GLOBAL)
pkg_check_modules(PATINA_GLTF REQUIRED IMPORTED_TARGET GLOBAL tinygltf stb)

# GLM is headers alone, so an installed Patina does not need it.
patina_library(patina_models PUBLIC patina_common $<BUILD_INTERFACE:glm::glm>
               PRIVATE nlohmann_json::nlohmann_json PkgConfig::PATINA_GLTF)

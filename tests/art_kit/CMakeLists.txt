# Makes models and pictures for tests.
patina_library(patina_art_kit PUBLIC patina_models nlohmann_json::nlohmann_json PRIVATE PkgConfig::PATINA_GLTF)

patina_library(patina_game RECURSE PUBLIC patina_content
               PRIVATE nlohmann_json::nlohmann_json PkgConfig::PATINA_ICU)

patina_library(patina_game RECURSE PUBLIC patina_content
               PRIVATE patina_models PkgConfig::PATINA_ICU)

pkg_check_modules(PATINA_ICU REQUIRED IMPORTED_TARGET GLOBAL icu-uc icu-i18n)

patina_library(patina_game RECURSE PUBLIC patina_content
               PRIVATE nlohmann_json::nlohmann_json PkgConfig::PATINA_ICU)

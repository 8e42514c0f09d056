find_package(tomlplusplus REQUIRED)
pkg_check_modules(PATINA_ICU REQUIRED IMPORTED_TARGET GLOBAL icu-uc icu-i18n)

patina_library(patina_content PUBLIC patina_ecs
               PRIVATE tomlplusplus::tomlplusplus PkgConfig::PATINA_ICU)

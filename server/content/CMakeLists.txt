find_package(tomlplusplus REQUIRED)
pkg_check_modules(PATINA_ICU REQUIRED IMPORTED_TARGET GLOBAL icu-uc icu-i18n)
pkg_check_modules(PATINA_TILED REQUIRED IMPORTED_TARGET GLOBAL pugixml zlib libzstd libsodium)

patina_library(patina_content PUBLIC patina_ecs
               PRIVATE tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json
                       PkgConfig::PATINA_ICU PkgConfig::PATINA_TILED
               FOLDERS tiled)

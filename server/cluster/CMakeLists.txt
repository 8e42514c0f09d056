pkg_check_modules(PATINA_POSTGRES REQUIRED IMPORTED_TARGET GLOBAL libpq)

patina_library(patina_cluster PUBLIC patina_persist patina_session
               PRIVATE PkgConfig::PATINA_POSTGRES spdlog::spdlog)

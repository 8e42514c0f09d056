pkg_check_modules(PATINA_ZSTD REQUIRED IMPORTED_TARGET libzstd)

patina_library(patina_replay PUBLIC patina_sim PRIVATE PkgConfig::PATINA_ZSTD spdlog::spdlog)

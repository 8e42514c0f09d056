pkg_check_modules(PATINA_SODIUM REQUIRED IMPORTED_TARGET libsodium)

patina_library(patina_secure PUBLIC patina_common tsl::robin_map PRIVATE PkgConfig::PATINA_SODIUM)

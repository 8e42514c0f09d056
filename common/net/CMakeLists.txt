pkg_check_modules(ENET REQUIRED IMPORTED_TARGET GLOBAL libenet)

patina_library(patina_net PUBLIC patina_common PRIVATE PkgConfig::ENET)

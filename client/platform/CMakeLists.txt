# cross/ builds the folders for Windows and the browser.
pkg_check_modules(PATINA_OPENGL REQUIRED IMPORTED_TARGET GLOBAL epoxy)

patina_library(patina_client_platform PUBLIC patina_proto PkgConfig::PATINA_OPENGL PRIVATE patina_net PkgConfig::ENET
               FOLDERS desktop linux)

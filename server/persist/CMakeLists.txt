find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(SQLiteCpp REQUIRED)
pkg_check_modules(PATINA_CHECKSUMS REQUIRED IMPORTED_TARGET libsodium)

patina_library(patina_persist PUBLIC patina_sim
               PRIVATE SQLiteCpp SQLite::SQLite3 PkgConfig::PATINA_CHECKSUMS spdlog::spdlog
                       Threads::Threads)

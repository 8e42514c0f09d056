find_package(Threads REQUIRED)
find_package(Boost REQUIRED CONFIG)
pkg_check_modules(PATINA_METRICS REQUIRED IMPORTED_TARGET prometheus-cpp-core)

patina_library(patina_ops PUBLIC patina_net patina_session
               PRIVATE patina_persist $<BUILD_INTERFACE:Boost::headers> PkgConfig::PATINA_METRICS
                       spdlog::spdlog Threads::Threads)

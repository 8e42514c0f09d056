pkg_check_modules(PATINA_MOCK REQUIRED IMPORTED_TARGET cpp-httplib)

patina_test(ops_test patina_ops patina_cluster_kit PkgConfig::PATINA_MOCK)
target_compile_definitions(ops_test PRIVATE PATINA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(ops_test patina-server patina-bots)

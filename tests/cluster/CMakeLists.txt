patina_test(cluster_tests patina_cluster_kit spdlog::spdlog)
add_dependencies(cluster_tests patina-server)

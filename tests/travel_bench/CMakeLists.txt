add_executable(patina-travel-bench main.cpp)
target_link_libraries(patina-travel-bench PRIVATE patina_cluster_kit patina_bots patina_ops)
add_dependencies(patina-travel-bench patina-server)

add_executable(patina-travel-bench main.cpp)
target_link_libraries(patina-travel-bench PRIVATE patina_cluster_kit patina_bots patina_ops
                      CLI11::CLI11)
add_dependencies(patina-travel-bench patina-server)

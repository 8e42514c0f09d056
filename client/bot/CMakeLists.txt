patina_library(patina_bots PUBLIC patina_client_core patina_net)

add_executable(patina-bots main.cpp)
target_link_libraries(patina-bots PRIVATE patina_bots CLI11::CLI11)

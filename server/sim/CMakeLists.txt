patina_library(patina_sim RECURSE PUBLIC patina_game nlohmann_json::nlohmann_json)

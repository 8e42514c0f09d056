patina_library(patina_game RECURSE PUBLIC patina_content)

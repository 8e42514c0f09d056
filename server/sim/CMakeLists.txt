patina_library(patina_sim RECURSE PUBLIC patina_script)

find_package(glm REQUIRED)
patina_library(patina_client_view PUBLIC patina_client_core glm::glm)

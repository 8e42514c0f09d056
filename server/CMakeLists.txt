add_subdirectory(ecs)
add_subdirectory(content)

foreach(folder IN ITEMS ecs content game mechanics script sim replication session persist replay ops app)
  add_subdirectory(${folder})
endforeach()

# The programs look for the shipped packs here, relative to themselves.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/patina)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/packs ${PROJECT_BINARY_DIR}/share/patina/packs SYMBOLIC)

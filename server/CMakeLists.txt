foreach(folder IN ITEMS ecs content game mechanics script sim replication session persist replay cluster ops web app)
  add_subdirectory(${folder})
endforeach()

# The programs look for the shipped packs here, relative to themselves.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/patina)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/packs ${PROJECT_BINARY_DIR}/share/patina/packs SYMBOLIC)
# And for the page, which scripts/build --web makes.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/build/web ${PROJECT_BINARY_DIR}/share/patina/web SYMBOLIC)

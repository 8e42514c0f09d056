set(web ${root}/client/platform/web)
file(GLOB platform_files CONFIGURE_DEPENDS ${web}/*.cpp)
add_library(platform OBJECT ${platform_files} ${root}/common/net/stream_link.cpp)
target_link_libraries(platform PUBLIC client_options)

add_executable(patina-client ${root}/client/sdl/web/main.cpp)
target_link_libraries(patina-client PRIVATE platform client idbfs.js)
set_target_properties(patina-client PROPERTIES LINK_DEPENDS ${web}/imports.js)
# Above -O1 the link needs a later Binaryen than conda-forge's Emscripten has.
target_link_options(
  patina-client PRIVATE -O1 -g0 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm --no-entry -sASSERTIONS=0
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB -sEXPORTED_FUNCTIONS=_patina_start,_patina_turn,_patina_is_key
  -sEXPORTED_RUNTIME_METHODS=FS,IDBFS,ccall --js-library=${web}/imports.js)

# build/web is what patina-server serves: each file, and the same compressed.
set(site ${root}/build/web)
set(built ${PROJECT_BINARY_DIR}/bin/patina-client)
set(site_files ${web}/index.html ${web}/page.css ${web}/page.js ${web}/sockets.js ${web}/storage.js
    ${root}/packaging/patina.svg ${PATINA_FONT} ${notices})
add_custom_command(
  OUTPUT ${site}/index.html
  DEPENDS patina-client ${site_files}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${site}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${site}
  COMMAND ${CMAKE_COMMAND} -E copy ${site_files} ${built}.js ${built}.wasm ${site}
  COMMAND gzip --best --keep --no-name --recursive ${site})
add_custom_target(site ALL DEPENDS ${site}/index.html)

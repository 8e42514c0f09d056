file(GLOB platform_files CONFIGURE_DEPENDS ${root}/client/platform/desktop/*.cpp
     ${root}/client/platform/windows/*.cpp)
foreach(name address enet_client enet_endpoint enet_host)
  list(APPEND platform_files ${root}/common/net/${name}.cpp)
endforeach()
target_link_libraries(client_options INTERFACE cli11 enet epoxy)

add_library(platform OBJECT ${platform_files})
target_link_libraries(platform PUBLIC client_options)
# So that it can be compiled before the libraries are.
set_target_properties(platform PROPERTIES OPTIMIZE_DEPENDENCIES ON)

add_executable(patina-client WIN32 ${root}/client/sdl/main.cpp)
target_link_libraries(patina-client PRIVATE platform client)
target_link_options(patina-client PRIVATE -static -s)
target_link_options(fribidi PRIVATE -static -s)
configure_file(${PATINA_FONT} bin/DejaVuSans.ttf COPYONLY)

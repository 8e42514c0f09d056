# What `cmake --install` puts under its prefix, as the components server, client and dev. The folders
# are fixed, as a server looks for its packs in ../share/patina/packs from its own.
include(CMakePackageConfigHelpers)
include(${CMAKE_CURRENT_LIST_DIR}/licences.cmake)

install(TARGETS patina-server patina-bots DESTINATION bin COMPONENT server)
install(DIRECTORY server/packs DESTINATION share/patina COMPONENT server)
install(DIRECTORY build/web DESTINATION share/patina OPTIONAL COMPONENT server)
install(DIRECTORY docs/ DESTINATION share/doc/patina-server/manual COMPONENT manual)
install(FILES CHANGELOG.md DESTINATION share/doc/patina-server COMPONENT manual)
patina_install_licences(server server)

if(PATINA_CLIENT)
  install(TARGETS patina-client DESTINATION bin COMPONENT client)
  install(FILES packaging/patina.desktop DESTINATION share/applications COMPONENT client)
  install(FILES packaging/patina.svg DESTINATION share/icons/hicolor/scalable/apps COMPONENT client)
  patina_install_licences(client client)
endif()

# Gives these targets, and all of ours that they link.
function(patina_linked_targets out)
  set(waiting ${ARGN})
  set(found "")
  while(waiting)
    list(POP_FRONT waiting target)
    list(APPEND found ${target})
    get_target_property(links ${target} INTERFACE_LINK_LIBRARIES)
    string(REGEX MATCHALL "patina_[a-z_]+" links "${links}")
    list(APPEND waiting ${links})
    list(REMOVE_ITEM waiting ${found})
  endwhile()
  set(${out} ${found} PARENT_SCOPE)
endfunction()

patina_linked_targets(libraries patina_sdk_server patina_sdk_client_core patina_sdk_test_kit
                      patina_sdk_allocator)
install(TARGETS ${libraries} EXPORT PatinaTargets
        ARCHIVE DESTINATION lib/patina COMPONENT dev
        INCLUDES DESTINATION include/patina)
install(EXPORT PatinaTargets NAMESPACE Patina:: DESTINATION lib/cmake/Patina COMPONENT dev)
install(FILES server/app/allocator/allocator.cpp DESTINATION lib/patina COMPONENT dev)
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/install_headers.cmake COMPONENT dev)
install(FILES cmake/public_headers.txt DESTINATION include/patina COMPONENT dev)
install(DIRECTORY examples DESTINATION share/doc/patina-dev COMPONENT dev PATTERN build EXCLUDE)
patina_install_licences(dev server)

if(NOT TARGET patina_lua)
  set(PATINA_LUA_ROW "\"PATINA_LUA;lua5.4-c++\"")
endif()
configure_package_config_file(cmake/PatinaConfig.cmake.in package/PatinaConfig.cmake
                              INSTALL_DESTINATION lib/cmake/Patina)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/package/PatinaConfigVersion.cmake
                                 COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/PatinaConfig.cmake
              ${PROJECT_BINARY_DIR}/package/PatinaConfigVersion.cmake cmake/patina_game.cmake
        DESTINATION lib/cmake/Patina COMPONENT dev)

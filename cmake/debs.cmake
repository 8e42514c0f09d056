# The Debian packages that scripts/package makes: patina-server, patina-client and patina-dev.
include(${CMAKE_CURRENT_LIST_DIR}/word_lists.cmake)

# Only for the package, as these suppose its paths and its user.
install(FILES packaging/server/patina-server.service DESTINATION lib/systemd/system
        COMPONENT service EXCLUDE_FROM_ALL)
install(FILES packaging/server/server.toml DESTINATION /etc/patina COMPONENT service EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME patina)
set(CPACK_PACKAGE_CONTACT "The Patina project" CACHE STRING "The packages' Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "authoritative multiplayer engine for item-heavy games")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
# Whatever the builder's umask is.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_COMPONENTS_ALL server manual service dev)
foreach(component IN ITEMS SERVER MANUAL SERVICE)
  set(CPACK_COMPONENT_${component}_GROUP dedicated)
endforeach()
set(CPACK_DEBIAN_DEDICATED_PACKAGE_NAME patina-server)
set(CPACK_DEBIAN_DEDICATED_DESCRIPTION
    "The dedicated server, its packs, bots, the manual, and a systemd service that is off until enabled.")
set(CPACK_DEBIAN_DEDICATED_PACKAGE_DEPENDS adduser)
set(CPACK_DEBIAN_DEDICATED_PACKAGE_CONTROL_EXTRA conffiles postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_DEDICATED_PACKAGE_CONTROL_EXTRA
     PREPEND ${PROJECT_SOURCE_DIR}/packaging/server/)

if(PATINA_CLIENT)
  list(APPEND CPACK_COMPONENTS_ALL client)
  set(CPACK_DEBIAN_CLIENT_DESCRIPTION "The client, which takes all of a game's content from its server.")
  # Both are opened at run time, where dpkg-shlibdeps does not see them.
  set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS "fonts-dejavu-core, libgl1")
  # For "Host a game".
  set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS patina-server)
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS scripts/packages.txt)
patina_read_words(${PROJECT_SOURCE_DIR}/scripts/packages.txt server needed)
list(FILTER needed INCLUDE REGEX "-dev$|^pkg-config$")
list(JOIN needed ", " needed)
set(CPACK_DEBIAN_DEV_DESCRIPTION "Headers, static libraries and CMake files to build a game on Patina.")
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_PACKAGE_SHLIBDEPS OFF)
# The server's package has the packs.
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS "patina-server (= ${PROJECT_VERSION}), ${needed}")
set(CPACK_DEBIAN_DEV_PACKAGE_RECOMMENDS "cmake, g++, libgtest-dev, make")

include(CPack)

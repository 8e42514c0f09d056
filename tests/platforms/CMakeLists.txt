if(NOT PATINA_CLIENT)
  return()
endif()
pkg_check_modules(PATINA_E2E REQUIRED IMPORTED_TARGET x11 SDL2_image)

# It needs clients that are built apart, so tests/platforms/run starts it, and CTest does not.
add_executable(platforms_test EXCLUDE_FROM_ALL platforms_test.cpp ../e2e/desktop.cpp ../e2e/screenshot.cpp)
target_link_libraries(platforms_test PRIVATE GTest::gmock_main patina_cluster_kit patina_client_view
                      PkgConfig::PATINA_E2E)
set_target_properties(platforms_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
add_dependencies(platforms_test patina-client patina-server)

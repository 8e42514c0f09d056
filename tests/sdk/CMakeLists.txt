# tests/sdk/run builds these outside the tree. Here they only meet our warnings and clang-tidy.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.cpp probe/*.cpp)
list(FILTER sources EXCLUDE REGEX "/CMakeFiles/")
add_library(patina_outside_sources OBJECT ${sources})
set_target_properties(patina_outside_sources PROPERTIES UNITY_BUILD OFF)
target_link_libraries(patina_outside_sources PRIVATE Patina::server Patina::test_kit GTest::gtest)

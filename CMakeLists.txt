cmake_minimum_required(VERSION 3.25)
project(Patina VERSION 0.1.0 LANGUAGES CXX)

option(PATINA_CLIENT "Build patina-client, which needs SDL2 and OpenGL" ${PROJECT_IS_TOP_LEVEL})
option(PATINA_TESTS "Build the tests and patina-bench" ${PROJECT_IS_TOP_LEVEL})
option(PATINA_FUZZ "Build patina-fuzz, which needs clang's libFuzzer" OFF)
option(PATINA_UNITY "Compile several files at a time, in a third of the time" ON)
option(PATINA_WERROR "Treat warnings as errors" OFF)
set(PATINA_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# Most of a file's time goes to its headers, so a target's files are compiled in batches.
set(CMAKE_UNITY_BUILD ${PATINA_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
  find_program(CCACHE ccache)
  if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
  endif()
  find_program(MOLD mold)
  if(MOLD)
    add_link_options(-fuse-ld=mold)
  endif()
else()
  # A game builds only what it links, and its own warnings pass over our headers.
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON SYSTEM ON)
endif()

# Fused multiply-adds would make results depend on the compiler's choices, and break replays.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
# g++ 12 reports overlapping copies that cannot happen in std::string (GCC bug 105329).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
# g++ 14 takes a sorted copy of a span for memory that was never allocated.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-free-nonheap-object>)
# g++ takes a file in a batch for a header, whose classes may not hold a file's own types.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
# With clang, -Wconversion would include this, as with g++ it does not.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-sign-conversion>)
if(PATINA_WERROR)
  add_compile_options(-Werror)
endif()
if(PATINA_SANITIZE)
  add_compile_options(-fsanitize=${PATINA_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${PATINA_SANITIZE})
endif()

find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(tl-expected REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)

# A static library of every source file in the calling folder (and in its FOLDERS, or all below it with
# RECURSE), so that a new file needs no line here.
# The remaining arguments are the libraries that it may use.
function(patina_library name)
  cmake_parse_arguments(ARG "RECURSE" "" "FOLDERS" ${ARGN})
  if(ARG_RECURSE)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  else()
    list(TRANSFORM ARG_FOLDERS APPEND /*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp ${ARG_FOLDERS})
  endif()
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(${name} ${ARG_UNPARSED_ARGUMENTS})
endfunction()

add_subdirectory(common)
add_subdirectory(proto)
add_subdirectory(server)
add_subdirectory(client)
if(PATINA_TESTS)
  enable_testing()
  add_subdirectory(tests)
else()
  # Patina::test_kit, which needs no test framework.
  add_subdirectory(tests/process_kit)
  add_subdirectory(tests/support)
endif()

include(cmake/sdk.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
  include(cmake/debs.cmake)
endif()

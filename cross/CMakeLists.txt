# The client alone, for Windows or the browser. cross/build configures it.
cmake_minimum_required(VERSION 3.25)
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH root)
file(STRINGS ${root}/CMakeLists.txt project_line REGEX "^project")
string(REGEX MATCH "[0-9.]+" version "${project_line}")
project(PatinaClient VERSION ${version} LANGUAGES C CXX)

set(PATINA_SOURCES "" CACHE PATH "Where cross/fetch-sources has unpacked the libraries")
set(PATINA_FONT /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf CACHE FILEPATH "DejaVu Sans")
option(PATINA_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_definitions(NDEBUG)
add_compile_options(-ffp-contract=off)
if(WIN32)
  set(platform_name windows)
  add_compile_options(-O2)
  add_compile_definitions($<$<COMPILE_LANGUAGE:CXX>:NOMINMAX>)
else()
  set(platform_name emscripten)
  add_compile_options(-Os -fwasm-exceptions -sSUPPORT_LONGJMP=wasm)
endif()
include(libraries.cmake)

set(protos bundle catalog query request wire)
list(TRANSFORM protos REPLACE ".+" "${generated}/\\0.pb.cc" OUTPUT_VARIABLE messages)
list(TRANSFORM protos REPLACE ".+" "${root}/proto/\\0.proto")
find_program(PROTOC protoc REQUIRED)
add_custom_command(OUTPUT ${messages} DEPENDS ${protos}
                   COMMAND ${PROTOC} -I ${root}/proto --cpp_out ${generated} ${protos})
add_custom_target(generated_messages DEPENDS ${messages})
source_library(messages FILES ${messages} INCLUDES ${generated} LINKS protobuf)
add_dependencies(messages generated_messages)

add_library(client_options INTERFACE)
target_include_directories(client_options INTERFACE ${root})
target_compile_options(client_options INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                       $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<BOOL:${PATINA_WERROR}>:-Werror>)
# Sizes have 32 bits there. Counts from the wire are bounded before they become one.
target_compile_options(client_options INTERFACE
                       $<$<CXX_COMPILER_ID:Clang>:-Wno-shorten-64-to-32$<SEMICOLON>-Wno-sign-conversion>)
target_compile_definitions(client_options INTERFACE PATINA_VERSION="${PROJECT_VERSION}")
target_link_libraries(client_options INTERFACE expected fmt fribidi glm json messages robin_map sdl_mixer
                      sdl_ttf sodium tinygltf toml zstd)

# What every client has.
file(GLOB_RECURSE shared CONFIGURE_DEPENDS RELATIVE ${root} ${root}/client/*.cpp ${root}/common/*.cpp
     ${root}/proto/*.cpp)
list(FILTER shared EXCLUDE REGEX
     "^(client/(bot|platform)|common/net|proto/storage)/|/main\\.cpp|^common/os/(descriptor|file_stamp|file_system)|/secure_server")
list(TRANSFORM shared PREPEND ${root}/)
add_library(client STATIC ${shared})
target_link_libraries(client PUBLIC client_options)
target_precompile_headers(client PRIVATE <algorithm> <chrono> <deque> <filesystem> <functional> <map>
                          <memory> <set> <variant> <fmt/format.h> <glm/glm.hpp> <tl/expected.hpp>)

include(notices.cmake)
if(WIN32)
  include(windows_client.cmake)
else()
  include(web_client.cmake)
endif()

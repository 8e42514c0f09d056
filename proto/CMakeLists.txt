# From version 22 it needs Abseil, which only its own package file knows. Debian's has none.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf MODULE REQUIRED)
endif()

add_library(patina_messages STATIC bundle.proto catalog.proto cluster.proto query.proto recording.proto
            request.proto saved.proto wire.proto)
protobuf_generate(TARGET patina_messages)
target_include_directories(patina_messages SYSTEM PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
target_link_libraries(patina_messages PUBLIC protobuf::libprotobuf-lite)
target_compile_options(patina_messages PRIVATE -w)
set_target_properties(patina_messages PROPERTIES UNITY_BUILD OFF)

pkg_check_modules(PATINA_CODECS REQUIRED IMPORTED_TARGET libsodium libzstd)
patina_library(patina_proto RECURSE PUBLIC patina_common PRIVATE patina_messages PkgConfig::PATINA_CODECS)

find_package(Protobuf REQUIRED)

set(protos bundle catalog request wire)
list(TRANSFORM protos REPLACE ".+" "${PROJECT_SOURCE_DIR}/proto/\\0.proto" OUTPUT_VARIABLE sources)
list(TRANSFORM protos APPEND _pb2.py OUTPUT_VARIABLE modules)
add_custom_command(OUTPUT ${modules} DEPENDS ${sources}
                   COMMAND protobuf::protoc -I${PROJECT_SOURCE_DIR}/proto --python_out=. ${sources})
add_custom_target(python_messages ALL DEPENDS ${modules})

# Debian's own Python, as another on the path would not see Debian's packages.
add_test(NAME PythonClient COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/play_test.py
                                   $<TARGET_FILE:patina-server>)
set_tests_properties(PythonClient PROPERTIES TIMEOUT 300
                     ENVIRONMENT PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR})

# The manual has commands for every program.
if(NOT PATINA_CLIENT)
  return()
endif()

function(manual_test name script)
  add_test(NAME Manual.${name} COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${script}
                                       $<TARGET_FILE_DIR:patina-server> ${ARGN})
  set_tests_properties(Manual.${name} PROPERTIES TIMEOUT 300)
endfunction()

manual_test(Pages check_manual.py)
manual_test(EachKindOfFaultIsCaught faults_test.py)

if(PATINA_CLIENT)
  patina_test(feel_tests patina_scenario patina_client_ui)
endif()

if(PATINA_CLIENT)
  patina_test(view_tests patina_client_view patina_scenario patina_art_kit)
endif()

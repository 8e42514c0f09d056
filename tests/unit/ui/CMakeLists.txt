if(PATINA_CLIENT)
  patina_test(ui_tests patina_client_sdl patina_process_kit patina_scenario)
endif()

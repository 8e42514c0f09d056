if(PATINA_CLIENT)
  patina_test(desk_test patina_client_sdl patina_process_kit)
endif()

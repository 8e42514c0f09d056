if(NOT PATINA_CLIENT)
  return()
endif()
pkg_check_modules(PATINA_E2E REQUIRED IMPORTED_TARGET x11 SDL2_image)

patina_test(e2e_test patina_process_kit patina_client_view patina_net patina_art_kit
            PkgConfig::PATINA_E2E)
add_dependencies(e2e_test patina-client patina-server)

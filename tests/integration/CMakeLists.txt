find_package(rapidcheck REQUIRED)

patina_test(integration_tests patina_scenario patina_bots rapidcheck)

patina_test(bots_tests patina_bots)

patina_test(ecs_tests patina_ecs)

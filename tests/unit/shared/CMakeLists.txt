find_package(rapidcheck REQUIRED)

patina_test(shared_tests patina_proto patina_messages rapidcheck)

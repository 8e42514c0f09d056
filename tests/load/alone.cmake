# Light bots get only the cores that nothing else wants, so another test could starve them.
set_tests_properties(Bench.LightBotsPlayBesideFullOnesOnASlowNetwork PROPERTIES RUN_SERIAL TRUE)

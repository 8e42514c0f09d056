patina_test(net_tests patina_net patina_secure PkgConfig::ENET)

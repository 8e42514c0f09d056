patina_test(net_test patina_net patina_secure PkgConfig::ENET)

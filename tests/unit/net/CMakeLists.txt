patina_test(net_test patina_net PkgConfig::ENET)

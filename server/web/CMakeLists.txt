find_package(Threads REQUIRED)
find_package(Boost REQUIRED CONFIG)

patina_library(patina_web PUBLIC patina_net PRIVATE $<BUILD_INTERFACE:Boost::headers> Threads::Threads)

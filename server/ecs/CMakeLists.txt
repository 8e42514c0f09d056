find_package(TBB REQUIRED)

patina_library(patina_ecs PUBLIC patina_proto PRIVATE TBB::tbb)

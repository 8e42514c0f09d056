find_package(SQLite3 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(patina-faults ${sources})
target_link_libraries(patina-faults PRIVATE patina_cluster_kit patina_bots patina_persist patina_replay
                      patina_allocator CLI11::CLI11 spdlog::spdlog SQLite::SQLite3)

add_test(NAME Faults.NothingIsLostOrDoubled COMMAND patina-faults --seeds 3 --ticks 12000 --cover)
add_test(NAME Faults.EveryLifeOfTheServerReplays
         COMMAND patina-faults --first-seed 4 --ticks 8000 --replay)
add_test(NAME Faults.NothingIsLostOrDoubledBetweenWorlds
         COMMAND patina-faults --cluster --ticks 20000 --replay --cover)

function(fault_test name expected)
  add_test(NAME Faults.${name} COMMAND patina-faults ${ARGN})
  set_tests_properties(Faults.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

fault_test(CatchesADoubledPickUp "seed 1, tick .* where there should be" --plant doubled-pick-up)
fault_test(CatchesAForgottenRemoval "seed 1, tick .* mirror" --plant forgotten-removal)
fault_test(CatchesATornSave "seed 1, tick .* not the world" --plant torn-save)
fault_test(CatchesAGenerousSplit "seed 1, tick .* the simulator has counted" --plant generous-split)
fault_test(CatchesACopyingTrade "seed 1, tick .* the simulator has counted" --plant copying-trade)
fault_test(CatchesAStaleCheckpoint "seed ., tick .* (twice|second item|where there should be)"
           --cluster --seeds 3 --plant stale-checkpoint)

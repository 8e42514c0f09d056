// What the targets of stored worlds and characters start from.
#pragma once

#include <utility>
#include <vector>

#include "server/sim/sources.hpp"
#include "tests/fuzz/harness.hpp"

namespace patina::fuzz {

// A world in which as many components as possible are in use.
struct Sample {
  SavedWorld saved;
  std::vector<SavedEntity> rows;
  std::vector<std::vector<std::pair<Key, Value>>> components;  // The zero of each field.
  Sources sources;
};

const Sample& sample();
// Has the sample's first player join, everyone press each button, and then everything despawn.
void play_in(Scenario& game);

}  // namespace patina::fuzz

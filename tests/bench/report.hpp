// The figures of one run, for a program or for a person.
#pragma once

#include <string>

#include "tests/bench/floor.hpp"
#include "tests/bench/game.hpp"

namespace patina {

struct Report {
  Workload workload;
  FloorFigures floor;
  GameFigures game;
};

// One line.
std::string to_json(const Report& report);
// The same names and values as the JSON, each on its own line with what it means.
std::string to_table(const Report& report);

}  // namespace patina

// Counts instructions, by running this program again under valgrind's callgrind.
#pragma once

#include <string>
#include <vector>

#include "common/result.hpp"

namespace patina {

// Only in a Release build without sanitizers.
extern const bool instructions_are_counted;

// The run itself turns instrumentation and collection on and off.
struct CallgrindRun {
  std::vector<double> dumps;  // What was collected before each dump that it asked for.
  double rest = 0;            // And after the last.
  std::string errors;         // Its standard error.
};

Result<CallgrindRun> run_under_callgrind(const std::vector<std::string>& arguments);

}  // namespace patina

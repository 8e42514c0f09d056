// patina-bench's command line.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <tl/expected.hpp>

#include "tests/bench/workload.hpp"

namespace patina {

struct BenchOptions {
  enum class Subject : std::uint8_t { game, scripts, saves, idle, counts, scale, stash, fan_out };

  Subject subject = Subject::game;
  Workload workload{};
  bool floor = true;
  bool json = false;
  std::string load{};  // For `scale`. Empty for all.
  bool instructions = false;
  std::vector<std::string> arguments{};  // As they were given.
};

// The error is the exit code, once the help or the fault has been printed.
tl::expected<BenchOptions, int> read_request(int argc, char** argv);

}  // namespace patina

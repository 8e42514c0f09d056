// What decides a world. The same options and the same inputs always give the same world.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "common/tick.hpp"

namespace patina {

class Setup;

struct SimOptions {
  static constexpr int max_threads = 64;

  std::vector<std::string> packs{};  // Names or folders, without those that they require.
  std::string map{};                 // Empty for the game's own.
  std::uint64_t seed = 1;
  TickRate rate{};
  int threads = 1;              // Changes the speed, never the result.
  bool manual_clock = false;    // Whether the console has `step`.
  bool keeps_ledger = false;    // Whether items' histories are noted.
  std::string shipped_packs{};  // Another folder than the usual one.
  // A game's own features, which may use all that are shipped.
  std::vector<std::function<void(Setup&)>> features{};
};

}  // namespace patina

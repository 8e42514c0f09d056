// Reloads the packs when their files change.
#pragma once

#include <chrono>
#include <cstdint>

#include "common/tick.hpp"
#include "server/sim/simulation.hpp"

namespace patina {

class PackWatcher {
 public:
  static constexpr Time period = std::chrono::milliseconds{100};

  explicit PackWatcher(Simulation& simulation)
      : simulation_(simulation), loaded_(simulation.fingerprint_of_files()), seen_(loaded_) {}

  // Between ticks. It waits until the files have rested for one period, as an editor may save in
  // several steps.
  void look(Time now);

 private:
  Simulation& simulation_;
  std::uint64_t loaded_;
  std::uint64_t seen_;
  Time next_look_{};
};

}  // namespace patina

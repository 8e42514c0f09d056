// Bugs that the checks must catch. Each is added to the real server as a feature.
#pragma once

#include <cstdint>

namespace patina {

class Setup;

enum class Plant : std::uint8_t {
  none,
  doubled_pick_up,
  forgotten_removal,
  torn_save,
  generous_split,
  copying_trade,
  stale_checkpoint  // With --cluster: a departure is committed without the checkpoint.
};

void plant(Setup& setup, Plant bug);

}  // namespace patina

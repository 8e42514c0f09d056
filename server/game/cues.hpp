// Things that happen once, such as a shot, for the clients that see the place to show.
#pragma once

#include <vector>

#include "proto/delta.hpp"

namespace patina {

struct PlacedCue {
  Cue cue{};
  Vec2 at{};
};

struct Cues {
  std::vector<PlacedCue> fresh;
  std::vector<PlacedCue> of_last_tick;

  void end_tick() {
    of_last_tick.swap(fresh);
    fresh.clear();
  }
};

}  // namespace patina

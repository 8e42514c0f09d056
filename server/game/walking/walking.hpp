// Characters that walk where they intend to, one step a tick.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// Sent to clients, which predict their own steps from it.
struct Walker {
  double speed = 0;  // The stat, after modifiers.
  double radius = 0;

  static Fields fields() {
    return {field<&Walker::speed>(25, "speed"), field<&Walker::radius>(26, "radius")};
  }
};

void add_walking(Setup& setup);

}  // namespace patina

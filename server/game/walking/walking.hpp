// Characters that walk where they intend to, one step a tick, or are knocked back.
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

// Pushes a walker this far over the next moments, unless something is in the way.
void knock_back(Scope& scope, EntityId id, Vec2 push);

void add_walking(Setup& setup);

}  // namespace patina

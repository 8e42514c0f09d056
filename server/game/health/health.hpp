// How much harm an entity can take.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

struct Health {
  double now = 0;
  double max = 0;

  static Fields fields() {
    return {field<&Health::now>(9, "health"), field<&Health::max>(27, "max_health")};
  }
};

void add_health(Setup& setup);

}  // namespace patina

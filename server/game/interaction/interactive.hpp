// The part that `make_interactive` gives an object.
#pragma once

#include "server/game/interaction/interaction.hpp"

namespace patina {

struct Interactive {
  void (*act)(World&, EntityId who, EntityId object) = nullptr;
  DescribeInteraction describe = nullptr;
};

}  // namespace patina

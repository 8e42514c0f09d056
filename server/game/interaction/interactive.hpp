// The part that `make_interactive` gives an object.
#pragma once

#include "server/game/interaction/interaction.hpp"

namespace patina {

struct Interactive {
  Interaction act = nullptr;
  DescribeInteraction describe = nullptr;
};

}  // namespace patina

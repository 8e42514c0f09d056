// Lets other features spare an entity all harm.
#pragma once

#include <vector>

#include "server/ecs/world.hpp"

namespace patina {

// A resource. If any check gives true, the victim takes neither damage nor knockback.
struct HarmVetoes {
  std::vector<bool (*)(const World&, EntityId victim)> checks;
};

}  // namespace patina

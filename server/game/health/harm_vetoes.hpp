// Lets other features spare an entity some harm.
#pragma once

#include <vector>

#include "server/game/health/health.hpp"

namespace patina {

// A resource. If any check gives true, the victim takes neither damage nor knockback.
struct HarmVetoes {
  std::vector<bool (*)(const World&, EntityId victim, const Harm&)> checks;
};

}  // namespace patina

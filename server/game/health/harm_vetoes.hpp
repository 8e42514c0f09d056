// Lets other features spare an entity some harm, or change how much it does.
#pragma once

#include <functional>
#include <vector>

#include "server/game/health/health.hpp"

namespace patina {

// A resource. If any check gives true, the victim takes neither damage nor knockback.
struct HarmVetoes {
  std::vector<bool (*)(const World&, EntityId victim, const Harm&)> checks;
};

// A resource. Each may change the amount, which is what resistances and armour have left. None may
// despawn anything or change its health.
struct HarmAdjusters {
  std::vector<std::function<void(World&, EntityId victim, Harm&)>> all;
};

}  // namespace patina

// Checks of what must always hold. Each scans the whole world, so they run only when asked for.
#pragma once

#include <string>
#include <vector>

#include "server/ecs/world.hpp"

namespace patina {

// A sentence for each broken invariant.
using Faults = std::vector<std::string>;

struct Audits {
  std::vector<void (*)(const World&, Faults&)> checks;
};

// The console's `audit` runs it, as does every load and every tick of a Scenario.
inline void add_audit(World& world, void (*check)(const World&, Faults&)) {
  world.write_resource<Audits>().checks.push_back(check);
}

inline Faults audit(const World& world) {
  Faults faults;
  for (const auto check : world.resource<Audits>().checks) check(world, faults);
  return faults;
}

}  // namespace patina

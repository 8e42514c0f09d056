// Calls that wait for a tick. Waiting costs nothing.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "common/tick.hpp"

namespace patina {

class World;

// A timer cannot be cancelled. What it calls looks at the entity's components to see whether there
// is still anything to do, so timers hold no state of their own.
struct Timer {
  EntityId entity{};
  void (*ring)(World& world, EntityId entity) = nullptr;
};

class Timers {
 public:
  void add(Tick due, Timer timer) { by_tick_[due].push_back(timer); }
  // Those of the earliest tick that is not after `now`, by rising id. Empty if none is due.
  std::vector<Timer> take_due(Tick now);
  [[nodiscard]] std::size_t waiting() const;

 private:
  std::map<Tick, std::vector<Timer>> by_tick_;
};

}  // namespace patina

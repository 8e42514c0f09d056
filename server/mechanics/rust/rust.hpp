// Items that rust once they have lain on the ground for long enough in total. Rust only adds a
// condition: it knows nothing of what reads the stats that the condition modifies.
#pragma once

#include "server/ecs/alarm.hpp"
#include "server/game/setup.hpp"

namespace patina {

// A part.
struct Rustable {
  Ticks after_ticks = 0;
  Key rusty{};
};

// A tick counts if the item ends it on the ground. Nothing is done for it as the ticks pass.
struct GroundTime {
  Ticks counted = 0;         // Before `since`.
  Tick since = Tick::never;  // The first tick of this stay. Never while the count is paused.
  Alarm alarm{};

  static Fields fields() {
    return in_stacks(Stacking::ignored,
                     {field<&GroundTime::counted>(30, "ground_ticks", Audience::server),
                      field<&GroundTime::since>(31, "ground_since", Audience::server),
                      shown_field<GroundTime, &GroundTime::start>(140, "rust_start")});
  }

  // While it counts: the tick on which it would have begun, had it never been paused.
  [[nodiscard]] std::int64_t start() const {
    return since == Tick::never ? 0 : raw(since - counted);
  }

  // Up to the start of `tick`.
  [[nodiscard]] Ticks total(Tick tick) const {
    return since == Tick::never ? counted : counted + (tick - since);
  }
};

void add_rust(Setup& setup);

}  // namespace patina

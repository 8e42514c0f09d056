// The earliest timer that is waiting for a deadline. A timer that rings too early sets the next, so
// a deadline that is put off again and again adds none. It is not saved, as timers are not.
#pragma once

#include "server/ecs/world.hpp"

namespace patina {

class Alarm {
 public:
  [[nodiscard]] bool rings_by(Tick tick) const { return due_ != Tick::never && due_ <= tick; }

  void set(World& world, Tick due, Timer timer) {
    if (rings_by(due)) return;
    due_ = due;
    world.at(due, timer);
  }
  // The timer calls this first. False for one that an earlier timer has overtaken.
  bool note_ring(Tick now) {
    if (!rings_by(now)) return false;
    due_ = Tick::never;
    return true;
  }

 private:
  Tick due_ = Tick::never;
};

}  // namespace patina

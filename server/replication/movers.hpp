// The published entities that have moved lately, packed small, as every client reads them in every
// tick.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "common/tick.hpp"
#include "proto/pose.hpp"
#include "server/replication/horizon.hpp"

namespace patina {

enum class MoverId : std::uint32_t { none = std::numeric_limits<std::uint32_t>::max() };

struct Mover {
  EntityId id{};
  Pose pose{};
  // Rises with every change of pose, by at least the steps moved along either axis. It may wrap.
  std::uint32_t odometer = 0;
  Spot spot = nowhere;       // Nowhere once it is retired.
  std::uint32_t rested = 0;  // Ticks since it moved.
};

class Movers {
 public:
  [[nodiscard]] const Mover& operator[](MoverId mover) const { return movers_[raw(mover)]; }

  MoverId add(EntityId id);
  void move(MoverId mover, Pose pose, Spot spot);
  // Its place is kept through this tick, so that every client notices.
  void retire(MoverId mover);
  // Call before each tick's moves. Gives those that have rested for longer than this.
  std::vector<EntityId> begin_tick(Ticks rest_ticks);

 private:
  std::vector<Mover> movers_;
  std::vector<MoverId> retired_;
  std::vector<MoverId> free_;
};

}  // namespace patina

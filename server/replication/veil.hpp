// On a hidden level, a client is sent only what stands on the tiles of it that its player knows.
// That does not follow from distance, so it is kept as a list.
#pragma once

#include <span>
#include <vector>

#include "server/ecs/world.hpp"
#include "server/replication/horizon.hpp"

namespace patina {

class Veil {
 public:
  struct Seen {
    EntityId id{};
    Spot spot{};
  };

  // Looks again, and notes the differences.
  void lift(const World& world, EntityId avatar, const Horizon& horizon);

  // By rising id, with what they carry.
  [[nodiscard]] std::span<const Seen> entering() const { return entering_; }
  [[nodiscard]] std::span<const Seen> leaving() const { return leaving_; }
  [[nodiscard]] bool shows(EntityId id) const;
  [[nodiscard]] bool showed(EntityId id) const;

 private:
  std::vector<Seen> shown_;
  std::vector<Seen> before_;
  std::vector<Seen> entering_;
  std::vector<Seen> leaving_;
};

// How far a client is sent things. On a hidden level that is all of it, for the minimap's sake.
int view_metres_on(const World& world, int floor);

}  // namespace patina

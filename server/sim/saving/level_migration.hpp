// Keeps what is on a generated level with its level, when an edit to the map has moved the levels.
#pragma once

#include <cstddef>
#include <vector>

#include "server/game/maps/level_shift.hpp"
#include "server/sim/saving/rebuilding.hpp"

namespace patina {

class LevelMigration {
 public:
  // The map is open, and `saved` says where its levels were. Sets the world's LevelShift.
  LevelMigration(World& world, const LevelPlacement& saved);

  // Before the entities are placed. What was on a level that is gone goes to a start, and what was
  // on a drawn floor whose number a level has taken goes to the highest that is left.
  void shift(std::vector<Placing>& placings, Orphans& orphans);
  // Before that, for drawn floors that have moved.
  void shift_drawn(std::vector<Placing>& placings, Vec2 offset);
  // After `raise_spawned`. Removes all but items and players from the levels that are gone, and
  // gives how many it has removed.
  std::size_t finish();

  // How many went with their level, and how many lost their floor and are on open ground now.
  [[nodiscard]] std::size_t shifted() const { return shifted_; }
  [[nodiscard]] std::size_t displaced() const { return displaced_; }

 private:
  void shift(EntityId id, Ground& ground);
  void shift(NamedValues& values, const std::string& prefix);

  World& world_;
  LevelShift shift_;
  std::size_t shifted_ = 0;
  std::size_t displaced_ = 0;
  std::vector<EntityId> doomed_;
  std::vector<EntityId> resettled_;
};

}  // namespace patina

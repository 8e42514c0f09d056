// Finds what enters and what leaves a client's view when its horizon moves.
#pragma once

#include <span>
#include <vector>

#include "server/replication/horizon.hpp"
#include "server/replication/sieve.hpp"

namespace patina {

// It keeps its memory from one client to the next.
class Crossing {
 public:
  // Looks at what is on the ground, and not at what that carries.
  void find(const Grid& grid, Horizon before, Horizon after);

  [[nodiscard]] std::span<const Grid::Entry> leaving() const { return leaving_.kept(); }
  [[nodiscard]] std::span<const EntityId> entering() const { return entering_.kept(); }

 private:
  std::vector<std::span<const Grid::Entry>> cells_;
  Sieve<Grid::Entry> crossing_;
  Sieve<Grid::Entry> leaving_;
  Sieve<EntityId> entering_;
};

}  // namespace patina

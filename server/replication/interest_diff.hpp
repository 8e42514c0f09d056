// Finds what enters and what leaves a client's view when its interest area moves.
#pragma once

#include <span>
#include <vector>

#include "server/replication/interest_area.hpp"

namespace patina {

// It keeps its memory from one client to the next.
class InterestDiff {
 public:
  // Looks at what is on the ground, and not at what that carries.
  void find(const Grid& grid, InterestArea before, InterestArea after);

  [[nodiscard]] std::span<const Grid::Entry> leaving() const { return leaving_; }
  [[nodiscard]] std::span<const Grid::Entry> entering() const { return entering_; }

 private:
  std::vector<std::span<const Grid::Entry>> cells_;
  std::vector<Grid::Entry> leaving_;
  std::vector<Grid::Entry> entering_;
};

}  // namespace patina

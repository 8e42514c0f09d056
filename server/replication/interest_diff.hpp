// Finds what enters and what leaves a client's view when its interest area moves.
#pragma once

#include <span>
#include <vector>

#include "server/replication/interest_area.hpp"

namespace patina {

// Of what is on the ground, without what that carries.
struct Crossing {
  InterestArea before{nowhere, 0};
  InterestArea after{nowhere, 0};
  std::vector<Grid::Entry> leaving{};
  std::vector<Grid::Entry> entering{};
};

// It keeps its memory from one client to the next.
class InterestDiff {
 public:
  void find(const Grid& grid, InterestArea before, InterestArea after, Crossing& found);

 private:
  std::vector<std::span<const Grid::Entry>> cells_;
};

}  // namespace patina

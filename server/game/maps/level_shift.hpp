// Where the floors of a save are in the map as it is now. Generated levels lie above and east of
// the drawn floors, so an edit to those moves them.
#pragma once

#include <optional>

#include "proto/storage/saved_map.hpp"

namespace patina {

// A resource. A feature that stores a floor or a position applies it on `Inherited`.
struct LevelShift {
  LevelPlacement from{};
  LevelPlacement to{};

  [[nodiscard]] bool moves_anything() const { return from != to; }
  [[nodiscard]] bool was_level(int floor) const { return from.count > 0 && floor >= from.floor; }
  // None for a level that is gone, and for a drawn floor whose number a level has taken.
  [[nodiscard]] std::optional<int> floor_after(int floor) const;
  // A point on such a drawn floor goes to the highest that is left. For one on a level that is
  // gone, it changes nothing and gives false.
  bool apply(double& x, int& floor) const;
};

}  // namespace patina

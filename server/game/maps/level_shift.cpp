#include "server/game/maps/level_shift.hpp"

namespace patina {

std::optional<int> LevelShift::floor_after(int floor) const {
  if (was_level(floor)) {
    const int level = floor - from.floor;
    return level < to.count ? std::optional(to.floor + level) : std::nullopt;
  }
  return to.count == 0 || floor < to.floor ? std::optional(floor) : std::nullopt;
}

bool LevelShift::apply(double& x, int& floor) const {
  if (!moves_anything()) return true;
  if (was_level(floor) && x >= from.x) {
    const auto after = floor_after(floor);
    if (!after) return false;
    x += to.x - from.x;
    floor = *after;
  } else if (to.floor > 0 && floor >= to.floor) {
    floor = to.floor - 1;
  }
  return true;
}

}  // namespace patina

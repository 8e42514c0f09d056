// Walking. The server and a client's prediction both run this, so they agree.
#pragma once

#include <algorithm>

#include "common/input.hpp"
#include "common/location.hpp"
#include "common/space/terrain.hpp"
#include "common/tick.hpp"

namespace patina {

struct Gait {
  static constexpr double max_speed = 100;
  static constexpr double min_radius = 0.05;
  static constexpr double max_radius = 2;

  double speed = 0;  // Metres a second.
  double radius = min_radius;
};

inline double step_metres(const Input& input, Gait gait, TickRate rate) {
  return std::min(gait.speed * input.pace, Gait::max_speed) / rate.per_second;
}

// Where a round body is after a move. It slides along what is solid and never enters it, takes
// stairs, and falls over open edges.
Ground slide(const Terrain& terrain, Ground from, Vec2 move, double radius);
// The same, for one tick of `input`.
Ground walk(const Terrain& terrain, Ground from, const Input& input, Gait gait, TickRate rate);

}  // namespace patina

// Walking. The server and a client's prediction both run this, so they agree.
#pragma once

#include "common/input.hpp"
#include "common/location.hpp"
#include "common/tick.hpp"
#include "common/tile_map.hpp"

namespace patina {

struct Gait {
  static constexpr double max_speed = 100;
  static constexpr double min_radius = 0.05;
  static constexpr double max_radius = 2;

  double speed = 0;  // Metres a second.
  double radius = min_radius;
};

// Where a round body is after one tick of `input`. It slides along walls and never enters one.
Ground walk(const TileMap& map, Ground from, const Input& input, Gait gait, TickRate rate);

}  // namespace patina

#include "proto/wire/pose.hpp"

namespace patina {
namespace {

constexpr int facings = 256;

std::int32_t to_steps(double metres) {
  return static_cast<std::int32_t>(std::floor(metres * Pose::steps_per_metre + 0.5));
}

}  // namespace

Pose to_pose(const Ground& ground) {
  const int facing = (ground.facing.hundredths * facings + Angle::full_turn / 2) / Angle::full_turn;
  return {to_steps(ground.at.x), to_steps(ground.at.y), static_cast<std::uint8_t>(ground.floor),
          static_cast<std::uint8_t>(facing)};
}

Ground to_ground(Pose pose) {
  constexpr double step = 1.0 / Pose::steps_per_metre;
  return {{pose.x * step, pose.y * step},
          pose.floor,
          {static_cast<std::uint16_t>(pose.facing * Angle::full_turn / facings)}};
}

Location as_sent(const Location& location) {
  const auto* ground = std::get_if<Ground>(&location);
  return ground != nullptr ? Location{to_ground(to_pose(*ground))} : location;
}

}  // namespace patina

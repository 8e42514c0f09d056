// A place on the ground as it travels: 64ths of a metre, and 256ths of a turn.
#pragma once

#include <cstdint>

#include "common/location.hpp"

namespace patina {

struct Pose {
  static constexpr int steps_per_metre = 64;

  std::int32_t x = 0;
  std::int32_t y = 0;
  std::uint8_t floor = 0;
  std::uint8_t facing = 0;

  friend bool operator==(const Pose&, const Pose&) = default;
};

Pose to_pose(const Ground& ground);
Ground to_ground(Pose pose);

// The location as a client will read it.
Location as_sent(const Location& location);

// A small move: the low byte of each coordinate. It is the same for every client, whichever
// earlier pose each holds, as long as that pose is within `reach`.
struct Nudge {
  // A little under half of a byte's range, as the pose that is held may be a rough one.
  static constexpr int reach = 124;

  std::uint8_t x = 0;
  std::uint8_t y = 0;
  std::uint8_t facing = 0;
};

constexpr Nudge nudge_to(Pose pose) {
  return {static_cast<std::uint8_t>(pose.x), static_cast<std::uint8_t>(pose.y), pose.facing};
}

// To 16ths of a metre and of a turn, which fit two bytes.
constexpr Nudge roughly(Nudge nudge) {
  return {static_cast<std::uint8_t>(nudge.x & 0xFCU), static_cast<std::uint8_t>(nudge.y & 0xFCU),
          static_cast<std::uint8_t>((nudge.facing + 8U) & 0xF0U)};
}

constexpr Pose nudged(Pose pose, Nudge nudge) {
  return {pose.x + static_cast<std::int8_t>(nudge.x - pose.x),
          pose.y + static_cast<std::int8_t>(nudge.y - pose.y), pose.floor, nudge.facing};
}

}  // namespace patina

// What the reader and the writer of a delta's entries agree on. docs/protocol.md describes it. For
// use inside this folder only.
#pragma once

#include <cstddef>
#include <cstdint>

#include "proto/wire/pose.hpp"

namespace patina::delta_layout {

// Of a location. Each pose's form has one more byte than the one before it.
enum class Form : std::uint8_t { none, ground, turned, upstairs, stored, equipped };

// An entry starts with a head, in whose low bits is the form.
inline constexpr std::uint64_t pose_forms = 4;
inline constexpr std::uint64_t whole_flag = 8;
inline constexpr std::uint64_t record_count_unit = 16;

inline constexpr unsigned coordinate_bits = 20;
inline constexpr unsigned facing_shift = 40;
inline constexpr unsigned floor_shift = 48;

constexpr std::size_t pose_bytes(Form form) { return std::size_t{4} + raw(form); }

inline constexpr unsigned tracks_per_group = 8;

struct FineNudge {
  static constexpr std::size_t bytes = 3;

  static unsigned pack(Nudge nudge) {
    return nudge.x | unsigned{nudge.y} << 8U | unsigned{nudge.facing} << 16U;
  }
  static Nudge unpack(std::uint64_t bits) {
    return {static_cast<std::uint8_t>(bits), static_cast<std::uint8_t>(bits >> 8U),
            static_cast<std::uint8_t>(bits >> 16U)};
  }
};

// The facing's four bits are in the low two of each coordinate.
struct RoughNudge {
  static constexpr std::size_t bytes = 2;

  static unsigned pack(Nudge exact) {
    const auto [x, y, facing] = roughly(exact);
    return x | (facing >> 4U & 3U) | (y | unsigned{facing} >> 6U) << 8U;
  }
  static Nudge unpack(std::uint64_t bits) {
    return {static_cast<std::uint8_t>(bits & 0xFCU), static_cast<std::uint8_t>(bits >> 8U & 0xFCU),
            static_cast<std::uint8_t>((bits & 3U) << 4U | (bits >> 8U & 3U) << 6U)};
  }
};

}  // namespace patina::delta_layout

// A tick's low 32 bits, which halves what is kept for each client. It may wrap, so only values that
// are near each other can be compared.
#pragma once

#include <cstdint>

#include "common/tick.hpp"

namespace patina {

enum class Tick32 : std::uint32_t {};

constexpr Tick32 tick32_of(Tick tick) { return static_cast<Tick32>(raw(tick)); }

constexpr std::int32_t operator-(Tick32 later, Tick32 earlier) {
  return static_cast<std::int32_t>(raw(later) - raw(earlier));
}
constexpr Tick32 operator+(Tick32 tick32, std::int32_t ticks) {
  return static_cast<Tick32>(raw(tick32) + static_cast<std::uint32_t>(ticks));
}

}  // namespace patina

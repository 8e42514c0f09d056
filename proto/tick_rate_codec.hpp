// A tick rate from a message or a file. For use inside this folder only.
#pragma once

#include <cstdint>

#include "common/result.hpp"
#include "common/tick.hpp"

namespace patina {

inline Result<TickRate> unpack_tick_rate(std::uint32_t per_second) {
  if (per_second < TickRate::min_per_second || per_second > TickRate::max_per_second)
    return fail("tick rate {} is out of range", per_second);
  return TickRate{static_cast<int>(per_second)};
}

}  // namespace patina

// The machine's clock, for the programs' loops. The simulation never reads it.
#pragma once

#include <chrono>

#include "common/tick.hpp"

namespace patina {

inline Time steady_now() { return std::chrono::steady_clock::now().time_since_epoch(); }

}  // namespace patina

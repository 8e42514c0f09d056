// Measures Lua systems and reloading, in a simulation with no network.
#pragma once

#include <string>

#include "common/result.hpp"

namespace patina {

// Gives one line of JSON. It fails if a result is wrong, and never for speed.
Result<std::string> measure_scripts();

}  // namespace patina

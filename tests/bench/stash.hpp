// What a client is sent when it moves one item in its stash.
#pragma once

#include "tests/bench/figures.hpp"

namespace patina {

// It throws if the move fails, or the client does not see it.
Figures measure_stash();

}  // namespace patina

// After a reload or a restart, a built-in component that is still as its type made it gets the
// values that the type starts with now.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_rebalancing(Setup& setup);

}  // namespace patina

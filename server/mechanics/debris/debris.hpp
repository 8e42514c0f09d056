// What furniture leaves when it is destroyed.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_debris(Setup& setup);

}  // namespace patina

// Holding the drop key to throw. A thrown item follows an invisible projectile.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_throwing(Setup& setup);

}  // namespace patina

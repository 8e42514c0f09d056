// Items that are swung, and hit all that is in a box before their user.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_melee(Setup& setup);

}  // namespace patina

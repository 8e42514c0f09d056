// Smart objects: they own slots, which work for whoever has claimed one and stands at it.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_slots(Setup& setup);

}  // namespace patina

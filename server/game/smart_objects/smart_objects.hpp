// Smart objects: they own slots, which work for whoever has claimed one and stands at it.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// Before the Setup, for a game that names no type for its slots.
void define_slot_type(Content& content);

void add_smart_objects(Setup& setup);

}  // namespace patina

// Items with a fuse, which burns wherever the item goes.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

bool has_lit_fuse(const World& world, EntityId item);
// Whether it carries a lit explosive, or one could soon reach it.
bool is_near_lit_fuse(const World& world, EntityId id);

void add_explosives(Setup& setup);

}  // namespace patina

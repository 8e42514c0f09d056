// Keeps characters, items and all else that is not itself solid out of solid things. What comes to
// overlap one is moved to the nearest place that has room.
#pragma once

#include "server/game/space/space.hpp"

namespace patina {

// For an entity that has been put somewhere, or has become solid. Whichever must give way is moved
// once the present changes have settled. `relocate` calls this.
void keep_clear(Scope& scope, EntityId id);
// False if that would move nothing.
bool needs_clearing(const World& world, EntityId id);

// As `relocate`, for a move that has already avoided what is solid, such as a step.
void relocate_to_clear_place(Scope& scope, EntityId id, const Location& to);

// How many are about to be moved, while a world is being loaded.
std::size_t count_inside_solids(const World& world);

void add_clearance(Setup& setup);

}  // namespace patina

// What things weigh, and how much more their holders may take. A limit refuses what would exceed
// it, and never removes what is already there.
#pragma once

#include "server/game/items/inventory.hpp"
#include "server/game/setup.hpp"

namespace patina {

// Of the whole stack, with its contents and its gear. A stash weighs nothing.
Milligrams weight_of(const Scope& scope, EntityId id);

// What the limits around that place leave. Those that already count `moving` do not apply.
Milligrams weight_allowed(const Scope& scope, Held place, EntityId moving = {});

// Keeps the loads of that place's holder, and of all that carry it, up to date.
void add_load(Scope& scope, Held place, Milligrams change);

void add_weight(Setup& setup);

}  // namespace patina

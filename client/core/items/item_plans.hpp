// Turns what a player wants done with an item into a request, with its likely outcome. One that is
// unlikely to succeed has none, and the server's answer says why.
#pragma once

#include "client/core/items/item_view.hpp"

namespace patina {

// In all of these, `count` is how many of the stack are meant.

PlannedRequest plan_place(const ItemView& view, const ItemPlacement& item, int count, Fit fit);
// Onto a stack, or else into the first free place, of the holder and then of the bags that it
// wears.
PlannedRequest plan_stow(const ItemView& view, const ItemPlacement& item, int count,
                         EntityId holder);
// Merges, attaches, puts into a bag, or else swaps the two.
PlannedRequest plan_onto(const ItemView& view, const ItemPlacement& item, int count,
                         const ItemPlacement& other);
PlannedRequest plan_wear(const ItemView& view, const ItemPlacement& item, EntityId wearer);
PlannedRequest plan_attach(const ItemView& view, const ItemPlacement& item, EntityId host);
PlannedRequest plan_split(const ItemView& view, const ItemPlacement& item, int count);
PlannedRequest plan_drop(const ItemPlacement& item, int count);

// Whether the holder has a compartment of that kind whose filter takes the item.
bool has_slot_for(const ItemView& view, const ItemPlacement& item, EntityId holder,
                  Compartment::Kind kind);
// As far as a client can tell.
bool may_merge(const ItemView& view, const ItemPlacement& item, const ItemPlacement& into);

}  // namespace patina

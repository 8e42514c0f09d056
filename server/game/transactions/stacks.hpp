// Which stacks may merge, and what a split copies.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// Its fields that must be equal in stacks that merge.
Bundle stacking_state(const World& world, EntityId item);

// Whether the two would merge, if there were room.
Result<> check_alike(const World& world, EntityId from, EntityId into);
// How many more it takes.
int room_in_stack(const Scope& scope, EntityId stack);

// Onto a fresh item of the same type.
void copy_state(World& world, EntityId from, EntityId to);

// For a feature whose fields are `Stacking::ignored`, to combine them. It is called as a merge is
// committed, while `from` still exists.
using MergeRule = void (*)(World&, EntityId from, EntityId into);
void on_merge(World& world, MergeRule rule);
void apply_merge_rules(World& world, EntityId from, EntityId into);

void add_stacks(Setup& setup);

}  // namespace patina

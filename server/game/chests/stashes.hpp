// Objects that open a private storage for each character. That storage is an item which the
// character holds and cannot move, so it is saved with it, and no other player is sent it.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// What holds the items that this character finds in the container: the container itself, unless it
// is a stash. EntityId::none if there is nothing yet.
EntityId storage_of(const World& world, EntityId who, EntityId container);
// Makes that, if the container is a stash which it has never opened.
Result<> provide_storage(World& world, EntityId who, EntityId container);

// Fails for the type of a storage, which only `provide_storage` makes.
Result<> check_spawnable(const World& world, TypeId type);

// Before the Setup: the type of each stash's storage.
void define_storage_types(Content& content);

void add_stashes(Setup& setup);

}  // namespace patina

// Turns a character with all that it carries into bytes, and bytes into such a character.
#pragma once

#include "proto/storage/packed_character.hpp"
#include "server/sim/loaded_world.hpp"

namespace patina {

// The entity and all that it holds at any depth, each after its holder.
std::vector<EntityId> with_contents(const World& world, EntityId root);

// It changes nothing. An item that has never travelled gets a serial of that departure.
PackedCharacter pack_character(const LoadedWorld& loaded, EntityId character,
                               std::int64_t departure);

// Makes the entities and puts them in their places, without raising `Spawned`. Gives their ids in
// the order of the rows or, with the reason, leaves none of them.
Result<std::vector<EntityId>> unpack_character(LoadedWorld& loaded, PackedCharacter packed,
                                               const Ground& place);

// Despawns entities that are listed after their holders. They drop nothing but what they hold and
// is not listed, and the ledger hears nothing.
void erase_entities(LoadedWorld& loaded, std::span<const EntityId> ids);

}  // namespace patina

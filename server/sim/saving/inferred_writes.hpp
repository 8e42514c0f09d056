// Works out which of mods' fields were written, for an entity that was saved with no list of them.
#pragma once

#include <functional>

#include "proto/storage/saved.hpp"
#include "server/ecs/world.hpp"

namespace patina {

// By its full name. Null if the world has no such key.
using FindKey = std::function<const KeyInfo*(std::string_view name)>;

// Whether it has the form pack:Component.field.
bool is_mod_field(std::string_view name);

// Of the values that were in use, one counts as written if it differs from what the saved type
// started with or, for a component that the type lacked, from the declared default. `type` is null
// for the world itself.
void infer_writes(World& world, EntityId id, const SavedType* type, const NamedValues& values,
                  const FindKey& find_key);
// For values whose defaults are no longer known.
void assume_writes(World& world, EntityId id, const NamedValues& values);

}  // namespace patina

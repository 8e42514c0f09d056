// What players see an entity called: a label of its own, or else its type's.
#pragma once

#include <string>

#include "server/game/setup.hpp"

namespace patina {

const std::string& label_of(const Scope& scope, TypeId type);
const std::string& label_of(const Scope& scope, EntityId id);

// One line of at most 64 bytes. An empty text brings back the type's.
Result<> set_label(World& world, EntityId id, const std::string& text);

void add_labels(Setup& setup);

}  // namespace patina

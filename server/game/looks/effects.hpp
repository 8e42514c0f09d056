// Reads sounds, animations and each type's effects into the catalog.
#pragma once

#include <map>
#include <string>

#include "server/game/setup.hpp"

namespace patina {

// Those that a type may show, by name.
std::map<std::string, Key> declared_cues(const World& world);

// After the models, and after the features, as it adds to the effects that they have begun.
void add_effects(Setup& setup);

}  // namespace patina

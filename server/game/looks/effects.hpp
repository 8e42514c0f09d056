// Reads sounds, animations and each type's effects into the catalog.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// A list of three numbers, or the fallback if there is no value.
Vec3 read_vec3(const Reader& reader, Range range, Vec3 fallback = {});

// After the features, as it adds to the effects that they have begun.
void add_effects(Setup& setup);

}  // namespace patina

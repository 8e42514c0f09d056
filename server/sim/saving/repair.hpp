// Brings the components of a save within what the game's systems rely on. A checksum shows only
// that the rows are as they were written, and a recording from a stranger holds a save too.
#pragma once

#include <cstddef>

namespace patina {

class World;

// Before anything is placed or woken. It removes components from entities that cannot have them,
// which a change of content can also cause, and gives the number of values that it had to change.
std::size_t repair_components(World& world);

}  // namespace patina

// Values that the packs have no use for, through a reload.
#pragma once

#include <string>
#include <vector>

#include "proto/saved.hpp"

namespace patina {

class World;

// `world` has just inherited from `earlier`. Takes back what it has a use for again, and keeps what
// it has dropped.
void exchange_kept(World& world, const World& earlier, Kept& kept);

// One for each type and field.
std::vector<std::string> warnings_of(const Kept& kept);

}  // namespace patina

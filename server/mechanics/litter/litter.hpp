// On a map with the key `litter`, the items that play makes again and again rust away once they
// have lain on the ground untouched for long enough.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_litter(Setup& setup);

}  // namespace patina

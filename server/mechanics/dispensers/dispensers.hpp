// Objects that fill the pouch of whoever interacts with them, such as ammunition crates.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_dispensers(Setup& setup);

}  // namespace patina

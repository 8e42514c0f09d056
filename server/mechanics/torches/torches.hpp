// Items that burn down while they are in someone's hands, and are gone at the end.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_torches(Setup& setup);

}  // namespace patina

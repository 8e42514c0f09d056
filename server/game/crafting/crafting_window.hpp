// The window that lists the recipes. A request opens it, and so does working a station.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

void add_crafting_window(Setup& setup);

}  // namespace patina

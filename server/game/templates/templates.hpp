// Types as templates: their glyphs, and the levels whose spawn points draw them.
#pragma once

#include "server/game/setup.hpp"
#include "server/game/weighted.hpp"

namespace patina {

// What the spawn points of one level draw from.
using SpawnTable = Weighted<TypeId>;

// Levels are counted from a map's first.
const SpawnTable& spawn_table(const Scope& scope, int level);

void add_templates(Setup& setup);

}  // namespace patina

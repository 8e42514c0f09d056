// Carries a game over into a world that was set up afresh, perhaps from other content.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/location.hpp"
#include "proto/storage/saved.hpp"
#include "server/game/setup.hpp"

namespace patina {

// `world` has no map yet. If this fails, it is of no further use, and `earlier` is untouched.
// Gives warnings.
Result<std::vector<std::string>> take_over(World& world, Content& content, const World& earlier,
                                           Orphans& orphans);

// The steps that a reload shares with loading a save.

struct Placing {
  EntityId id{};
  Location location{};
  bool yields = false;  // To any other that wants the same slot.
};

// For entities that have no Place yet. What no longer fits where it was goes to another slot, or to
// its holder's feet; what is in a wall, to the nearest open tile; what has lost its holder, to a
// start. Gives the number that were so moved.
std::size_t place_all(World& world, std::span<const Placing> placings);

using PackedKeepsakes = std::map<std::string, std::vector<Bundle>>;
PackedKeepsakes pack_keepsakes(const World& world, bool with_transient);

// Once all are placed: lets the features build their indexes and timers again.
void raise_spawned(World& world, const Inherited& from, const PackedKeepsakes& keepsakes);

}  // namespace patina

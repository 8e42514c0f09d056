// How long each player's character has been played and has been away, and which have nothing to
// lose.
#pragma once

#include <optional>

#include "server/game/setup.hpp"

namespace patina {

// In the world's time, and 0 for one who is present. For a character that has not been back since
// the world began to count, it is the time since then.
Ticks time_away(const World& world, EntityId character);
// None for a character that is older than the count.
std::optional<Ticks> time_played(const World& world, EntityId character);

// Whether it carries an item, or has loose goods.
bool has_gear(const World& world, EntityId character);

// A guest is an absent character with no gear, no kill and hardly any play, whose room a newcomer
// may have. This gives the whole seconds that it is taken to have played, and none for any other.
std::optional<std::int64_t> guest_seconds(const World& world, EntityId character);

void add_attendance(Setup& setup);

}  // namespace patina

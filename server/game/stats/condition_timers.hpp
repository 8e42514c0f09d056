// Takes conditions off when their time is over.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// The condition lasts for so many ticks, this one included. With 0 it no longer has an end.
void time_condition(World& world, EntityId id, Key condition, Ticks ticks);

void add_condition_timers(Setup& setup);

}  // namespace patina

// For each type of item, how many were made less how many were used. The audit compares that with
// the sum of the quantities, so no split or merge can make or lose one unnoticed.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

// Spawning counts one as made, and despawning counts what is left as used. This is for the rest.
void book(World& world, TypeId type, std::int64_t made);

// The sum of the quantities of all instances. It scans every stack.
std::int64_t total_of(const World& world, TypeId type);

// The same by the books, which takes no time.
std::int64_t booked_total(const World& world, TypeId type);

void add_totals(Setup& setup);

}  // namespace patina

// The modifiers that one entity has been given, each by a named source and perhaps for a time.
#pragma once

#include "server/game/stats/stats.hpp"

namespace patina {

// On one entity, with one for each stat of each source.
inline constexpr std::size_t max_own_modifiers = 32;
inline constexpr std::size_t max_source_bytes = 129;

// They take the place of all that the source gave before, so none removes those. With `ticks` above
// 0 they last for so many, this one included.
Result<> modify(World& world, EntityId id, const std::string& source, const Modifiers& modifiers,
                Ticks ticks = 0);

void add_own_modifiers(const Scope& scope, EntityId id, std::string_view stat, Modifier& total);

void add_modifiers(Setup& setup);

}  // namespace patina

// The gems and nails of a simulated cluster, which change hands and are never made or used up.
#pragma once

#include "tests/cluster_kit/simulated_cluster.hpp"

namespace patina {

inline constexpr int gems_per_player = 4;
inline constexpr int nails_per_player = 40;

// A backpack with gems and nails. Each gem's label is its own.
void give_goods(SimulatedWorld& world, EntityId player, std::size_t number);
// Has a player split, merge, drop or fetch something, or hand it to another. Nothing stays on the
// ground of a transient world, as it would end with that.
void shuffle_goods(SimulatedWorld& simulated, Random& random);

// Fails if a gem or a character is in two of these.
Result<> check_none_twice(std::span<const World* const> worlds);
// The same, and unless they have all that was given to so many players.
Result<> check_all_there(std::span<const World* const> worlds, std::size_t players);

}  // namespace patina

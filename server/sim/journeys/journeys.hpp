// A world's side of its journeys: who leaves for its outbox, and what the cluster brings.
#pragma once

#include "proto/storage/journey.hpp"
#include "server/sim/loaded_world.hpp"

namespace patina {

// Once this much has been packed or unpacked in one tick, the rest wait for the next.
inline constexpr std::size_t journey_bytes_per_tick = std::size_t{32} * 1024;

// At the end of a tick. Whole parties go.
void send_off_those_leaving(LoadedWorld& loaded);
// Between ticks. An input that is out of its turn does nothing.
void apply_cluster_input(LoadedWorld& loaded, const ClusterInput& input);
// Every player's character as it is now, in the form in which it would leave.
std::vector<Journey> pack_checkpoint(const LoadedWorld& loaded);

}  // namespace patina

// A listener keeps its last few slots for hosts that hold hardly any, so that one machine cannot
// leave the others without an answer.
#pragma once

#include <cstddef>

namespace patina {

// This also keeps one address below the limit of unfinished handshakes, with 1,000 players.
inline constexpr std::size_t reserved_slots = 48;
// A host that holds this many slots gets none of those.
inline constexpr std::size_t reserved_slots_per_address = 8;

}  // namespace patina

// Players that cost little more than their sockets, for loads that full bots have no processor left
// for. Each has a real connection, and sends inputs and receipts as a client does. It reads only
// the header of a delta, and so walks, shoots and drops things blindly.
#pragma once

#include "tests/bench/bots.hpp"

namespace patina {

// In a process of its own. Returns only if it fails.
Result<> run_light_bots(const Workload& workload, BotBoard& board);

}  // namespace patina

// The least that any server on ENet pays for as many players: sockets and encryption, with no game.
#pragma once

#include "tests/bench/tick_loop.hpp"
#include "tests/bench/workload.hpp"

namespace patina {

struct FloorFigures {
  Timing timing{};
  double inputs_per_tick = 0;  // Received and decrypted.
};

Result<FloorFigures> measure_floor(const Workload& workload);

}  // namespace patina

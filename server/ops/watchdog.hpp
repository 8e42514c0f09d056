// Logs where a tick hangs, while it does. It never ends the process: that is for whoever checks the
// server's health.
#pragma once

#include "server/ops/periodic_thread.hpp"
#include "server/ops/tick_stats.hpp"

namespace patina {

// It logs once a tick has run for a second, and again whenever that time has doubled.
// `tick_stats` outlives it.
PeriodicThread start_watchdog(const TickStats& tick_stats);

}  // namespace patina

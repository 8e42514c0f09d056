// How the dedicated server hears that it must stop, and what it must not be stopped by.
#pragma once

#include <optional>
#include <string_view>

#include "common/tick.hpp"

namespace patina {

// Call before any thread starts. From then on SIGTERM, SIGINT and, without nohup, SIGHUP wait for
// `sleep_unless_stopped`, and no closed pipe, limit on files' sizes or running in a shell's
// background halts the process.
void take_over_signals();

// Gives the signal's name as soon as there is one, or nothing after at most `time`.
std::optional<std::string_view> sleep_unless_stopped(Time time);

}  // namespace patina

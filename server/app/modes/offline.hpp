// The server's commands that use no network. Both print to standard output.
#pragma once

#include "server/app/settings/settings.hpp"

namespace patina {

// Answers the console commands on standard input. Fails at the end if any of them did.
Result<> simulate(const Settings& settings);

Result<> check_packs(const Settings& settings);

// To standard output.
Result<> print_line(std::string text);

}  // namespace patina

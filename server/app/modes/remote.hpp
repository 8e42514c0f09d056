// The commands that ask a running server: admin and health.
#pragma once

#include <string>

#include "server/app/settings/settings.hpp"

namespace patina {

// Prints the console's answer, and fails if the command did.
Result<> administer(const std::string& command, const Settings& settings);
// Over HTTP if the settings name a port for it, and else through the data folder.
Result<> check_health(const Settings& settings);

}  // namespace patina

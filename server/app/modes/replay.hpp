// `patina-server replay`: a recording, run again at full speed or shown to spectators.
#pragma once

#include "server/app/settings/settings.hpp"

namespace patina {

Result<> check_replay(const std::string& file, const Settings& settings);
// It pauses while nobody watches, and hurries through the stretches in which nobody played.
Result<> serve_replay(const std::string& file, const Settings& settings);

}  // namespace patina

// The dedicated server: ticks on the steady clock until it is stopped.
#pragma once

#include "server/app/settings/settings.hpp"

namespace patina {

// Needs `take_over_signals`. Fails only while starting.
Result<> serve(const Settings& settings);

}  // namespace patina

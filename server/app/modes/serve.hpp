// The dedicated server: ticks on the steady clock until it is stopped.
#pragma once

#include "server/app/settings/settings.hpp"

namespace patina {

// Needs `take_over_signals`. It fails if it cannot start, if it loses its world to the cluster, or
// if the last save or the end of the recording cannot be written.
Result<> serve(const Settings& settings);

}  // namespace patina

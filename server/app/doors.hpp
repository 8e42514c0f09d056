// How a server that listens is reached: its socket, its key, and whom it lets in.
#pragma once

#include <memory>

#include "server/app/settings.hpp"

namespace patina {

Result<std::unique_ptr<EnetTransport>> listen(const Settings& settings);
// With the key and the bans of the data folder, if there is one.
Result<Entrance> open_entrance(const Settings& settings);
void announce_address(const EnetTransport& transport);

}  // namespace patina

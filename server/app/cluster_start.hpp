// Joins a server to its cluster, before its first tick.
#pragma once

#include <memory>

#include "server/app/hosted_world.hpp"
#include "server/app/listeners.hpp"
#include "server/cluster/link.hpp"

namespace patina {

// Null for a server that stands alone. It waits for the database until a signal stops it.
Result<std::unique_ptr<ClusterLink>> join_cluster(const Settings& settings, HostedWorld& world,
                                                  GamePorts& ports, Server& server);

}  // namespace patina

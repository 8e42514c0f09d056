// Brings a world up to date with its cluster before it opens to players.
#pragma once

#include "server/cluster/registration.hpp"

namespace patina {

class Saver;
class Simulation;

// Registers the world, and replays the journeys that its save has missed. Gives the identities that
// the directory then lists for it. It waits for the database, and may be repeated after a
// DatabaseError.
Result<std::vector<std::string>> open_in_cluster(Registration& registration,
                                                 const ClusterOptions& options,
                                                 Simulation& simulation, Saver& saver);

}  // namespace patina

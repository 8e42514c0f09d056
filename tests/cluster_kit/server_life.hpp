// All that is lost when a simulated server's process ends.
#pragma once

#include <memory>

#include "server/cluster/link.hpp"
#include "server/persist/saver.hpp"
#include "server/replay/recorder.hpp"
#include "server/session/server.hpp"

namespace patina {

struct ServerLife {
  std::unique_ptr<Archive> archive;
  std::unique_ptr<Simulation> simulation;
  std::unique_ptr<Recorder> recorder;
  std::unique_ptr<Saver> saver;
  std::unique_ptr<Server> server;
  std::unique_ptr<ClusterLink> link;  // Null for a server that stands alone.
};

}  // namespace patina

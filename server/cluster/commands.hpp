// The console's `where` and `cluster`.
#pragma once

#include "common/os/worker_thread.hpp"
#include "server/cluster/database.hpp"

namespace patina {

class Console;

class ClusterCommands {
 public:
  // All three outlive this, and the database is the worker's.
  ClusterCommands(Console& console, WorkerThread& worker, Database& database);
  ClusterCommands(const ClusterCommands&) = delete;
  ClusterCommands& operator=(const ClusterCommands&) = delete;
  ~ClusterCommands();

 private:
  Console& console_;
};

}  // namespace patina

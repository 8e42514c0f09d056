// The tables of a cluster, and how those of an older one become them.
#pragma once

#include "common/result.hpp"
#include "server/cluster/database.hpp"

namespace patina {

// In a transaction of its own. It fails for tables that a later release has made.
Result<> migrate_cluster_schema(Database& database);

}  // namespace patina

// The tables of a cluster, and how those of an older one become them.
#pragma once

#include "common/result.hpp"
#include "server/cluster/database.hpp"

namespace patina {

// In a transaction of its own. It fails for tables that a later release has made.
Result<> migrate_cluster_schema(Database& database);

// Of one of the counters. Its row stays locked, so numbers are committed in their order.
std::int64_t next_number(Database& database, std::string_view counter);

}  // namespace patina

// The audit of a whole cluster. Each world counts what it has at a moment of its own, and the
// journal carries those counts forward to one moment.
#pragma once

#include "proto/storage/packed_character.hpp"
#include "server/cluster/database.hpp"

namespace patina {

class World;

struct ClusterAudit {
  std::size_t worlds = 0;
  std::vector<std::string> silent{};  // The worlds that have not been counted.
  std::size_t identities = 0;         // Of characters, and of items that have travelled.
  std::size_t travelling = 0;
  std::map<std::string, std::int64_t> totals{};  // Of items, by type.
  std::vector<std::string> faults{};
};

// It scans the whole world. Those in its outbox, and those that it holds, count as in it.
Census take_census(const World& world);

// Each of these is a transaction. The first asks every world for a census, and gives the number of
// the audit. The second says whether every world that is running has answered.
std::int64_t begin_audit(Database& database);
bool have_all_answered(Database& database, std::int64_t audit);
ClusterAudit finish_audit(Database& database, std::int64_t audit);

}  // namespace patina

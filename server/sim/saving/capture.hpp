// What has changed in a world since it was last captured, copied between two ticks. It refers to
// nothing in the world, so any thread may encode it later.
#pragma once

#include <optional>
#include <vector>

#include "proto/storage/history.hpp"
#include "proto/storage/saved.hpp"
#include "server/ecs/store_snapshot.hpp"

namespace patina {

class World;

SaveSchema schema_of(const World& world, std::uint64_t content_digest);

class Capture {
 public:
  // Of these indexes in the table of entities. A snapshot also has the transient keepsakes.
  Capture(const World& world, const std::vector<std::uint32_t>& indexes, bool is_snapshot);

  // The last that had been run.
  [[nodiscard]] Tick tick() const { return heading_.next_tick - 1; }
  // Once. It leaves `ledger` as it is.
  WorldChanges encode();

  std::optional<SaveSchema> schema;
  std::optional<Orphans> orphans;
  std::vector<LedgerEntry> ledger;

 private:
  Heading heading_;
  std::vector<EntityId> ids_;
  std::vector<std::optional<TypeId>> types_;
  std::vector<StoreSnapshot> snapshots_;
};

}  // namespace patina

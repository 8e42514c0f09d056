// What has changed in a world since it was last captured, between two ticks. Any thread may encode
// it: at first only while the world stands still, and after `copy_rows` at any time.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "proto/storage/ledger_queue.hpp"
#include "proto/storage/saved.hpp"
#include "server/ecs/store_snapshot.hpp"

namespace patina {

class World;

SaveSchema schema_of(const World& world, std::uint64_t content_digest);

class Capture {
 public:
  // Of these indexes in the table of entities. A snapshot also has the transient keepsakes.
  Capture(const World& world, std::vector<std::uint32_t> indexes, bool is_snapshot);

  void copy_rows();

  // The last that had been run.
  [[nodiscard]] Tick tick() const { return heading_.next_tick - 1; }
  // These leave `ledger` as it is.
  WorldChanges encode();
  [[nodiscard]] WorldChanges encode_without_rows() const;
  void each_row(const RowVisitor& visit);

  std::optional<SaveSchema> schema;
  std::optional<Orphans> orphans;
  LedgerQueue ledger;

 private:
  // Copies of some entities' components.
  class Rows {
   public:
    Rows(const World& world, std::span<const std::uint32_t> indexes);
    void each(const RowVisitor& visit);

   private:
    std::vector<EntityId> ids_;
    std::vector<std::optional<TypeId>> types_;
    std::vector<StoreSnapshot> snapshots_;
  };

  Heading heading_;
  const World* world_;
  std::vector<std::uint32_t> indexes_;
  std::optional<Rows> copy_;  // With it, the two above are of no more use.
};

}  // namespace patina

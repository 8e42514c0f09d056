// What has changed in a world since it was last captured, copied between two ticks. It refers to
// nothing in the world, so any thread may encode it later.
#pragma once

#include <optional>
#include <vector>

#include "proto/history.hpp"
#include "proto/saved.hpp"
#include "server/ecs/excerpt.hpp"

namespace patina {

class World;

Legend legend_of(const World& world, std::uint64_t content_digest);

class Capture {
 public:
  // Of these places in the table of entities. A snapshot also has the transient keepsakes.
  Capture(const World& world, const std::vector<std::uint32_t>& places, bool is_snapshot);

  // The last that had been run.
  [[nodiscard]] Tick tick() const { return heading_.next_tick - 1; }
  // Once. It leaves `ledger` as it is.
  WorldChanges encode();

  std::optional<Legend> legend;
  std::optional<Kept> kept;
  std::vector<LedgerEntry> ledger;

 private:
  Heading heading_;
  std::vector<EntityId> ids_;
  std::vector<std::optional<TypeId>> types_;
  std::vector<Excerpt> excerpts_;
};

}  // namespace patina

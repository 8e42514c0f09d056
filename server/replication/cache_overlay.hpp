// What one thread would add to the record cache, which is frozen while clients are served. The
// publisher takes it in afterwards.
//
// A client's deltas must not depend on who else its thread has served. They do not, because a
// client finds here only what is in its view, and has then asked for that itself.
#pragma once

#include <utility>
#include <vector>

#include <tsl/robin_map.h>

#include "server/replication/record_cache.hpp"
#include "server/replication/record_encoder.hpp"

namespace patina {

class CacheOverlay {
 public:
  // For a living entity that the cache lacks. It is valid until the next call.
  const NewlyPublished& publish(const World& world, EntityId id) {
    const auto [found, is_new] = added_.try_emplace(id);
    if (is_new) found.value() = encoder.publish(world, id);
    return found->second;
  }
  void mark(const InterestArea& area) { areas_.push_back(area); }

  // As the cache's own.
  [[nodiscard]] const Published* find(const RecordCache& cache, EntityId id) const {
    if (const Published* entity = cache.find(id)) [[likely]]
      return entity;
    const auto found = added_.find(id);
    return found != added_.end() ? found->second.entity.get() : nullptr;
  }
  [[nodiscard]] Spot spot_of(const RecordCache& cache, const Published* entity) const {
    return outermost_spot(entity, [&](EntityId holder) { return find(cache, holder); });
  }

  RecordEncoder encoder;

 private:
  friend class Publisher;

  tsl::robin_map<EntityId, NewlyPublished, ScrambledHash> added_;
  std::vector<InterestArea> areas_;
};

}  // namespace patina

// All that a record cache holds, filed by area, for when every client needs a list of its view.
#pragma once

#include <span>
#include <vector>

#include "server/replication/change_grid.hpp"
#include "server/replication/record_cache.hpp"

namespace patina {

class RosterGrid {
 public:
  explicit RosterGrid(const RecordCache& cache) {
    for (const EntityId id : cache.roster()) {
      const Published* entity = cache.find(id);
      if (const Spot spot = cache.spot_of(entity); spot != nowhere)
        grid_.pin(spot, {id, spot, entity->exposure()});
    }
    grid_.file();
  }

  // Adds those in the interest area that the viewer may see.
  void list_seen(const InterestArea& area, Viewer viewer, std::vector<EntityId>& ids) const {
    grid_.each_near(area, 0, [&](std::span<const Entry> entries) {
      for (const auto& [id, spot, exposure] : entries) {
        if (area.covers(spot) && viewer.may_see(exposure)) ids.push_back(id);
      }
    });
  }

 private:
  struct Entry {
    EntityId id{};
    Spot spot{};
    Exposure exposure{};
  };

  ChangeGrid<Entry, 3> grid_;
};

}  // namespace patina

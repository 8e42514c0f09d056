// On a hidden level, a client is sent only what stands on the tiles of it that its player knows.
// That does not follow from distance, so it is kept as a set, which follows the changes.
#pragma once

#include <span>
#include <vector>

#include <tsl/robin_map.h>

#include "server/replication/publisher.hpp"

namespace patina {

class FogOfWar {
 public:
  struct Seen {
    EntityId id{};
    Spot spot{};
    Priority priority{};  // Only for one that is leaving.
  };

  // Call after every `Publisher::update`. It looks at the entities that have changed, and at those
  // on tiles that have come into view or left it.
  void update(const Publisher& publisher, Viewer viewer, EntityId was_open,
              const InterestArea& before, const InterestArea& area);

  // With what they carry.
  [[nodiscard]] std::span<const Seen> entering() const { return entering_; }
  [[nodiscard]] std::span<const Seen> leaving() const { return leaving_; }
  [[nodiscard]] bool shows(EntityId id) const { return shown_since_.contains(id); }
  void list_shown(std::vector<EntityId>& ids) const {
    for (const auto& [id, since] : shown_since_) ids.push_back(id);
  }
  // Both before the last `update` and after it.
  [[nodiscard]] bool still_shows(EntityId id) const;

 private:
  struct View;

  void follow_tiles(const View& view, const InterestArea& searched, bool level_changed);
  void reconsider(const View& view, EntityId id, Priority priority);

  tsl::robin_map<EntityId, Tick, ScrambledHash> shown_since_;
  // By the corner of a cell of the grid: a bit for each of its tiles that is in view, if any is.
  tsl::robin_map<std::uint32_t, std::uint64_t, ScrambledHash> tiles_;
  int level_ = 0;
  Tick now_{};
  std::vector<Seen> entering_;
  std::vector<Seen> leaving_;
};

// How far a client is sent things. On a hidden level that is all of it, for the minimap's sake.
int view_metres_on(const World& world, int floor);

}  // namespace patina

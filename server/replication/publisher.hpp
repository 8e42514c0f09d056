// Finds each tick's changes, and encodes them, once for all clients. They only read it, so any
// number of threads may serve them.
#pragma once

#include <deque>
#include <vector>

#include "proto/wire/delta.hpp"
#include "server/ecs/world.hpp"
#include "server/replication/cache_overlay.hpp"
#include "server/replication/change_grid.hpp"
#include "server/replication/encoded.hpp"
#include "server/replication/filter.hpp"
#include "server/replication/record_cache.hpp"

namespace patina {

// Tells the clients near a spot that an entity changed, came or went.
struct Notice {
  EntityId id{};
  Spot from = nowhere;
  Spot to = nowhere;
  Priority priority = Priority::item;  // The higher of before and after.
  bool has_news = false;            // Whether any of the below is set, or it is on another floor.
  Key only_key{};                   // If the patch sets that one value and nothing else.
  MoverId started = MoverId::none;  // If it has just begun to move.
  Encoded patch{};                  // Empty unless what everyone sees has changed.
  // After and before, as in an Exposure. An owner must have a whole record, for what only it sees.
  // They are left blank for what merely moves on the ground.
  EntityId owner{};
  EntityId former_owner{};
  std::uint32_t container = Exposure::on_display;
  std::uint32_t former_container = Exposure::on_display;

  [[nodiscard]] Exposure exposure() const { return {owner, container}; }
  [[nodiscard]] Exposure former_exposure() const { return {former_owner, former_container}; }
};

class Publisher {
 public:
  // Of one tick's changes to items that lie still, the rest wait, and as many of those are
  // published in each later tick. So a whole field that rusts at once does not hold up a tick.
  static constexpr std::size_t max_resting_changes_per_tick = 1024;

  explicit Publisher(const World& world);

  // Call after every tick, before any client's replicator.
  void update();
  // Call after the last of them, with the overlay of each thread. It empties those.
  void absorb(std::span<CacheOverlay* const> overlays);

  [[nodiscard]] const World& world() const { return world_; }
  // The tick that was last run.
  [[nodiscard]] Tick tick() const { return world_.now() - 1; }
  [[nodiscard]] Tick32 tick32() const { return tick32_; }
  [[nodiscard]] const Movers& movers() const { return movers_; }
  [[nodiscard]] const RecordCache& cache() const { return cache_; }

  // Calls `visit(notices)` until it has had each whose `from` or `to` is within the interest area,
  // and some others.
  template <class Visit>
  void each_notice_run(const InterestArea& area, const Visit& visit) const {
    notices_.each_near(area, max_notice_stride, visit);
  }
  // Calls `visit(encoded, spot, floor)` for each of this tick's cues that is within the interest
  // area.
  template <class Visit>
  void each_cue(const InterestArea& area, const Visit& visit) const {
    cues_.each_near(area, 0, [&](std::span<const EncodedCue> cues) {
      filter(
          cues, [&](const Four<EncodedCue>& four) { return area.covers(four[&EncodedCue::spot]); },
          [&](const EncodedCue& cue) { visit(bytes_of(cue.encoded), cue.spot, cue.floor); });
    });
  }

  // An entry for a delta.
  [[nodiscard]] std::string_view bytes_of(Encoded encoded) const {
    return {encoded_.bytes().data() + encoded.start, encoded.size};
  }

 private:
  // A longer move is announced at both of its ends.
  static constexpr int max_notice_stride = 1;

  struct Stale {
    Published* entity = nullptr;
    Spot from{};
    bool components_changed = false;
  };

  struct EncodedCue {
    Spot spot{};
    int floor = 0;
    Encoded encoded{};
  };

  void find_stale();
  void note_contents(EntityId container);
  void note_stale(Published& entity, bool components_changed);
  void examine(const Stale& stale);
  void note_motion(Published& entity, const Ground& ground, Notice& notice);
  void note_record(Published& entity, const Location& location, bool relocated, Notice& notice);
  void stop(Published& entity);
  void withdraw(EntityId id);
  void announce(const Notice& notice);
  void announce_unpublished(EntityId id);
  template <class Message>
  Encoded keep(const Message& message);

  const World& world_;
  Ticks rest_ticks_;
  bool has_bags_;  // Whether any type of item has an inventory.
  Tick32 tick32_{};
  RecordCache cache_;
  Movers movers_;
  std::vector<Stale> stale_;
  std::deque<EntityId> put_off_;
  ChangeGrid<Notice, 5> notices_;
  ChangeGrid<EncodedCue, 6> cues_;
  Packer encoded_;
  // Kept for their memory.
  Bundle state_;
  Record record_;
  RecordEncoder encoder_;
  std::vector<NewlyPublished> fresh_;
};

}  // namespace patina

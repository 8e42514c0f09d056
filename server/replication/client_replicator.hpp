// One client's stream of deltas: follows its character, and writes what is new around it.
#pragma once

#include <memory>

#include "server/replication/cue_queue.hpp"
#include "server/replication/interest_diff.hpp"
#include "server/replication/motion.hpp"
#include "server/replication/roster_grid.hpp"

namespace patina {

// Memory that a replicator needs only during its turn. Each thread has one, which stays in a cache.
struct Scratch {
  CacheOverlay overlay;
  DeltaWriter writer;
  InterestDiff diff;
  Crossing crossing;
  const Crossing* foreseen = nullptr;  // What `look_ahead` found in this tick, for this turn.
  Motion::News motion;
  std::vector<PendingUpdate> updates;
  PrefetchQueue next_turn;  // A replicator asks for it in the course of its own.
};

class ClientReplicator {
 public:
  // What a replicator must know of the one that the client had before it.
  struct Handover {
    Sequence last_sent = 0;
    std::vector<EntityId> held{};  // All that the client may hold.
  };

  // The publisher outlives this. On a hidden `floor` it serves those, and else the open ones.
  ClientReplicator(const Publisher& publisher, EntityId avatar, Handover handover, int floor = 0);
  ClientReplicator(const ClientReplicator&) = delete;
  ClientReplicator& operator=(const ClientReplicator&) = delete;
  ~ClientReplicator() = default;

  // It does not look at the world, which may be gone. `roster` is quicker for many clients.
  [[nodiscard]] Handover handover(const RosterGrid* roster = nullptr) const;
  [[nodiscard]] bool serves(int floor) const {
    return (floor >= first_hidden_floor_) == (fog_ != nullptr);
  }
  // In place of `update`, once the avatar is on a floor that this does not serve.
  Handover hand_over(Scratch& scratch);

  Result<> acknowledge(const Receipt& receipt);
  // Does a part of `update` that reads only the world, so it need not wait for the publisher.
  // False if there is no such part in this tick.
  bool look_ahead(Vec2 at, InterestDiff& diff, Crossing& found) const;
  // Call once after every `Publisher::update`, with the avatar's place and the bytes that may be
  // sent in this tick. It begins this replicator's turn, in which `has_news` and `write` may
  // follow.
  void update(Scratch& scratch, Vec2 at, std::size_t budget_bytes);

  [[nodiscard]] bool has_news() const {
    return records_.has_news() || motion_.has_news() || cues_.has_news();
  }
  // Whether something sent may yet turn out to be lost.
  [[nodiscard]] bool awaits_receipt() const {
    return records_.awaits_receipt() || motion_.awaits_receipt() || cues_.awaits_receipt();
  }
  // The next delta, valid until the scratch's next use. It passes `limit` only if one record does.
  std::string_view write(DeltaHeader header, std::size_t limit);

  [[nodiscard]] Sequence last_sent() const { return next_sequence_ - 1; }
  [[nodiscard]] Sequence last_acknowledged() const { return receipt_.newest; }
  // The memory that its next turn will need.
  void list_state(PrefetchQueue& queue) const;

 private:
  void follow_notices(const InterestArea& before, Viewer earlier);
  void follow(const Notice& notice, const InterestArea& before, Viewer earlier);
  void follow_container(Viewer earlier);
  void pass_on(const Notice& notice);
  void follow_fog(const InterestArea& before, Viewer earlier);
  void retract_handover();
  // As of the last update.
  [[nodiscard]] bool has_in_view(EntityId id, const CacheOverlay& overlay) const;
  const Published& publish(EntityId id);
  void cross(const InterestArea& before);
  const Crossing& crossing_from(const InterestArea& before);
  void show(EntityId id, Spot spot, EntityId owner);
  void hide(EntityId id, Priority priority, Viewer viewer);
  // Calls `visit(item)` for each that is directly in the holder, and that the viewer may see.
  template <class Visit>
  void each_seen_in(EntityId holder, Viewer viewer, const Visit& visit) const;

  const Publisher& publisher_;
  Scratch* scratch_ = nullptr;  // For the present turn.
  Viewer viewer_;
  InterestArea area_;
  int first_hidden_floor_;
  std::unique_ptr<FogOfWar> fog_;  // Only on a hidden level.
  Sequence next_sequence_;
  Receipt receipt_;
  Records records_;
  Motion motion_;
  CueQueue cues_;
  std::vector<EntityId> inherited_;  // Until the first update.
};

}  // namespace patina

// Finds each tick's changes, and encodes them, once for all clients. It keeps something only for
// the entities that at least one client sees.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "proto/delta.hpp"
#include "server/ecs/world.hpp"
#include "server/replication/id_map.hpp"
#include "server/replication/noticeboard.hpp"

namespace patina {

// Counts the changes to what everyone may see of an entity, motion apart. 0 stands for unknown.
using Version = std::uint32_t;

// A watched entity, as of the last tick.
struct Published {
  static constexpr Tick long_ago{-1'000'000};

  Pose pose{};  // While it is on the ground.
  // Rises with every change of pose, by at least the steps moved along either axis. It may wrap.
  std::uint32_t odometer = 0;
  Tick moved_at = long_ago;
  EntityId holder{};
  Spot spot{};  // Its own, or that of whatever carries it.
  Version version = 1;

  EntityId id{};
  TypeId type{};
  std::uint32_t watchers = 0;
  Tick examined_at{};
  Location location{};
  Bundle state{};
  std::string whole{};  // Empty until asked for.
  std::string patch{};  // From the version before. Empty if only `whole` will do.
  bool patch_has_pose = false;
};

// Tells the clients near a spot that an entity changed, came or went.
struct Notice {
  enum Flag : std::uint8_t {
    changed = 1,
    changed_for_owner = 2,
    started_moving = 4,
  };

  Spot from{};
  Spot to{};
  std::uint8_t flags = 0;
  EntityId id{};
};

class Publisher {
 public:
  explicit Publisher(const World& world);

  // Call after every tick, before any client's feed.
  void update();

  [[nodiscard]] const World& world() const { return world_; }
  // The tick that was last run.
  [[nodiscard]] Tick tick() const { return world_.now() - 1; }
  // Whether its next move will come with `started_moving`.
  [[nodiscard]] bool at_rest(const Published& entity) const {
    return tick() - entity.moved_at > rest_ticks_;
  }

  // Each notice whose `from` or `to` is within the horizon, at least once, and some others.
  template <class Visit>
  void each_notice(const Horizon& horizon, const Visit& visit) const {
    notices_.each_near(horizon.from, horizon.reach() + max_notice_stride, visit);
  }
  // Calls `visit(field)` for each of this tick's cues that is within the horizon.
  template <class Visit>
  void each_cue(const Horizon& horizon, const Visit& visit) const {
    cues_.each_near(horizon.from, horizon.reach(), [&](const EncodedCue& cue) {
      if (horizon.covers(cue.spot)) visit(cue_fields_[cue.number]);
    });
  }

  // The entry stays where it is until its last watcher lets go.
  Published& watch(EntityId id);
  void unwatch(Published& entity);
  // These give a field of a Delta, valid until the next call.
  std::string_view whole_record(Published& entity);
  std::string_view owner_record(const Published& entity);

 private:
  // A longer move is announced at both of its ends.
  static constexpr int max_notice_stride = 1;

  struct EncodedCue {
    Spot spot{};
    std::uint32_t number = 0;
  };

  void note_changes();
  void note_cues();
  void note_place(EntityId id);
  void examine(Published& entity);
  bool note_motion(Published& entity, const Ground& ground);
  void note_record(Published& entity, Bundle state, const Location* location);
  void move_load(EntityId carrier, Spot spot);
  void announce(const Notice& notice);
  void encode_whole(const Published& entity, const Bundle& state, std::string& field) const;

  const World& world_;
  Ticks rest_ticks_;
  IdMap<std::unique_ptr<Published>> watched_;
  std::vector<Published*> stale_;  // Those whose components have changed in this tick.
  std::vector<const Published*> shifted_;
  Noticeboard<Notice> notices_;
  Noticeboard<EncodedCue> cues_;
  std::vector<std::string> cue_fields_;
  std::string owner_field_;
};

}  // namespace patina

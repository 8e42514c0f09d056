// The moving entities that one client sees. Each has a track, which is placed until the client has
// confirmed a nearby pose, and from then on only nudged.
#pragma once

#include <array>
#include <limits>
#include <vector>

#include "server/replication/records.hpp"

namespace patina {

class Motion {
 public:
  // The first is as far as a usual screen shows, and the second the widest. Beyond the first,
  // motion is sent in every other tick. Beyond the second it is rough, and sent in every third:
  // the longest gap that a client can interpolate, though with no slack for a loss.
  static constexpr int full_rate_metres = 10;
  static constexpr int half_rate_metres = 16;

  // One client's news of this tick. Clients take their turns, so all share its memory.
  struct Agenda {
    std::vector<TrackNudge> nudges;  // By rising track, as the next.
    std::vector<TrackNudge> rough_nudges;
    std::vector<Track> placements;  // The next at the back.
    std::vector<TrackNudge> chosen;
    std::vector<float> ranks;
  };

  Motion(const Publisher& publisher, EntityId avatar, Agenda& agenda)
      : publisher_(publisher), movers_(publisher.movers()), agenda_(agenda), avatar_(avatar) {}

  void resolve(const Receipt& receipt);
  // These do nothing if the mover has a track. The first is for one that has just set off in the
  // client's view, the second for one that is being sent whole.
  void open_at_start(MoverId mover, bool own) { open(mover, own, publisher_.beat() + -1); }
  void open_on_sight(MoverId mover, bool own) { open(mover, own, publisher_.beat()); }
  // For an entity that has gone out of view while still within the horizon.
  void forget(EntityId id);
  // For when the horizon has jumped. It frees tracks for the new view, as higher ones cost more.
  void follow_jump(const Horizon& horizon, Records& records);
  // Begins the client's turn: lists the tracks that have news, and closes those that are out of
  // view or at rest. A last pose that is not yet confirmed is left to `records`.
  void survey(const Horizon& horizon, Records& records);

  [[nodiscard]] bool has_news() const { return news_bytes() > 0 || has_own_news(); }
  // An estimate, without the client's own.
  [[nodiscard]] std::size_t news_bytes() const {
    return (agenda_.nudges.size() + agenda_.rough_nudges.size()) * nudge_bytes +
           agenda_.placements.size() * placement_bytes;
  }
  [[nodiscard]] bool awaits_receipt() const { return !sent_.empty(); }

  // As much as fits, the most urgent first. The client's own may take a placement's bytes more.
  void write(DeltaWriter& writer, Sequence sequence, std::size_t limit, const Horizon& horizon);
  void list_state(PrefetchQueue& queue) const;

 private:
  // So one client follows at most 65,535 movers. Any more stand still for it.
  static constexpr Track no_track = std::numeric_limits<Track>::max();

  // What they usually take, for planning.
  static constexpr std::size_t nudge_bytes = 4;
  static constexpr std::size_t placement_bytes = 12;

  static constexpr std::size_t group_size = 32;
  // One for each track of a group.
  using Bits = std::uint32_t;
  template <class Value>
  using Each = std::array<Value, group_size>;

  // Tracks, side by side for vector instructions. Each beat stands for the mover's pose at the end
  // of that tick.
  struct Group {
    Bits open = 0;
    Bits near = 0;           // The others are looked at only when the far ones have their turn.
    Each<MoverId> movers{};  // None while the track is free.
    Each<Beat> opened{};     // Records see to the poses up to this.
    Each<Beat> sent{};
    // The client holds this one or a later. Long ago, until it has the track.
    Each<Beat> confirmed{};

    [[nodiscard]] Beat certain(std::size_t slot) const {
      return confirmed[slot] - opened[slot] > 0 ? confirmed[slot] : opened[slot];
    }
  };

  // What a survey makes of a group's tracks.
  struct Verdicts {
    Bits near = 0;
    Bits gone = 0;
    Bits unplaced = 0;
    Bits exact = 0;
    Bits rough = 0;
  };

  // Some of what one delta had.
  struct Sent {
    Sequence sequence = 0;
    Beat beat{};
    std::uint32_t group = 0;
    Bits tracks = 0;
  };

  static constexpr Bits bit_of(std::size_t track) { return Bits{1} << track % group_size; }
  template <class Value>
  [[nodiscard]] Value of(std::size_t track, Each<Value> Group::*values) const {
    return (groups_[track / group_size].*values)[track % group_size];
  }
  [[nodiscard]] const Mover& mover_on(Track track) const {
    return movers_[of(track, &Group::movers)];
  }
  // Whether the client is sure to get the mover's last pose without more help.
  [[nodiscard]] bool is_settled(Track track) const {
    return mover_on(track).moved - groups_[track / group_size].certain(track % group_size) <= 0;
  }
  [[nodiscard]] Verdicts judge(const Group& group, Bits due, Horizon horizon) const;
  void open(MoverId mover, bool own, Beat opened);
  void release(Track track);
  void close(Track track, Records& records);
  [[nodiscard]] bool has_own_news() const;
  [[nodiscard]] float urgency(Track track, const Horizon& horizon) const;
  void write_placements(DeltaWriter& writer, Sequence sequence, std::size_t limit,
                        const Horizon& horizon);
  void choose_nudges(std::size_t bytes, const Horizon& horizon);
  void write_rough_nudges(DeltaWriter& writer, Sequence sequence, std::size_t limit);
  void place(DeltaWriter& writer, Sequence sequence, Track track);
  void note_sent(std::span<const TrackNudge> nudges, Sequence sequence, Beat beat);

  const Publisher& publisher_;
  const Movers& movers_;
  Agenda& agenda_;
  EntityId avatar_;
  Track own_ = no_track;
  bool far_due_ = false;  // From their turn, or a jump, until a delta has had room for all news.
  std::vector<Group> groups_;
  Unconfirmed<Sent> sent_;
};

}  // namespace patina

// The moving entities that one client sees. Each has a track, which is placed until the client has
// confirmed a nearby pose, and from then on only nudged.
#pragma once

#include <limits>
#include <vector>

#include "server/replication/records.hpp"

namespace patina {

class Motion {
 public:
  // What is farther is off the screen, and is sent in every other tick.
  static constexpr int full_rate_metres = 18;

  Motion(const Movers& movers, EntityId avatar) : movers_(movers), avatar_(avatar) {}

  void resolve(const Receipt& receipt);
  // Does nothing if the mover has a track.
  void open(MoverId mover, Sequence next_sequence);
  // For an entity that has gone out of view while still within the horizon.
  void forget(EntityId id);
  // Lists the tracks that have news, and closes those that are out of view or at rest. A last pose
  // that is not yet confirmed is left to `records`.
  void survey(const Horizon& horizon, Tick tick, Records& records);

  [[nodiscard]] bool has_others_news() const { return news_bytes() > 0; }
  [[nodiscard]] bool has_news() const { return has_others_news() || has_own_news(); }
  // An estimate.
  [[nodiscard]] std::size_t news_bytes() const {
    return (nudges_.size() - nudged_) * nudge_bytes +
           (placements_.size() - placed_) * placement_bytes;
  }
  [[nodiscard]] bool awaits_receipt() const { return !sent_.empty(); }

  // Puts the most urgent first. Call before the tick's first `write`.
  void prioritise(const Horizon& horizon);
  // Prediction starts from the pose that comes with the last input applied, so the client's own
  // is in every delta until it is confirmed.
  void write_own(DeltaWriter& writer, Sequence sequence);
  // As much as fits.
  void write(DeltaWriter& writer, Sequence sequence, std::size_t limit);
  void prefetch_state() const;

 private:
  // So one client follows at most 65,535 movers. Any more stand still for it.
  static constexpr Track no_track = std::numeric_limits<Track>::max();

  // What they usually take, for planning.
  static constexpr std::size_t nudge_bytes = 5;
  static constexpr std::size_t placement_bytes = 22;

  struct Line {
    MoverId mover = MoverId::none;  // None while the track is free.
    // Readings of the odometer. The client holds a pose from `confirmed` or later.
    std::uint32_t confirmed = 0;
    std::uint32_t sent = 0;
    Sequence opened_in = 0;
    std::uint16_t waited_ticks = 0;
    bool placed = false;
    bool must_send = true;

    [[nodiscard]] bool settled(const Mover& now) const {
      return placed && confirmed == now.odometer;
    }
    [[nodiscard]] bool has_news(const Mover& now) const {
      return sent != now.odometer || (must_send && !settled(now));
    }
    [[nodiscard]] bool can_nudge(const Mover& now) const {
      return placed && now.odometer - confirmed <= Nudge::reach;
    }
  };

  struct Sent {
    Sequence sequence = 0;
    std::uint32_t odometer = 0;
    Track track = 0;
  };

  [[nodiscard]] bool has_own_news() const;
  void close(Track track, Records& records);
  void place(DeltaWriter& writer, Track track, Sequence sequence);
  void nudge(DeltaWriter& writer, std::span<const TrackNudge> nudges, Sequence sequence);
  Sent note_sent(Track track, Sequence sequence);

  const Movers& movers_;
  EntityId avatar_;
  std::vector<Line> lines_;
  Track own_ = no_track;
  // This tick's news, and how much of it has been written.
  std::vector<TrackNudge> nudges_;
  std::vector<Track> placements_;
  std::size_t nudged_ = 0;
  std::size_t placed_ = 0;
  Unconfirmed<Sent> sent_;
};

}  // namespace patina

// The moving entities that one client sees. Each has a track, which is placed until the client has
// confirmed a nearby pose, and from then on only nudged.
#pragma once

#include <limits>
#include <vector>

#include "server/replication/publisher.hpp"
#include "server/replication/unconfirmed.hpp"

namespace patina {

class Motion {
 public:
  static constexpr Track no_track = std::numeric_limits<Track>::max();

  // no_track if all 65,535 are in use.
  Track open(const Published& entity, Sequence next_sequence, bool own);
  void close(Track track);

  // Lists the tracks that have news, and gives those that can be closed.
  void survey(const Publisher& publisher, std::vector<EntityId>& rested);
  [[nodiscard]] bool has_news() const { return next_due_ < due_.size(); }
  [[nodiscard]] std::size_t news_bytes() const { return due_bytes_; }
  [[nodiscard]] bool awaits_receipt() const { return !sent_.empty(); }

  // Prediction starts from the pose that comes with the last input applied, so the client's own
  // is in every delta until it is confirmed.
  void write_own(DeltaWriter& writer, Sequence sequence, Tick tick);
  // As much as fits, the most urgent first.
  void write(DeltaWriter& writer, Sequence sequence, std::size_t limit, const Horizon& horizon,
             Tick tick);
  void resolve(const Receipt& receipt);

 private:
  struct Line {
    const Published* entity = nullptr;  // Null while the track is free.
    // Readings of the odometer. The client holds a pose from `confirmed` or later.
    std::uint32_t confirmed = 0;
    std::uint32_t sent = 0;
    Sequence opened_in = 0;
    Sequence sent_in = 0;             // 0 if it must be sent again.
    std::uint32_t waiting_since = 0;  // The low bits of a tick.
    bool placed = false;

    [[nodiscard]] bool settled() const { return placed && confirmed == entity->odometer; }
    [[nodiscard]] bool can_nudge() const {
      return placed && entity->odometer - confirmed <= Nudge::reach;
    }
  };

  struct Sent {
    Sequence sequence = 0;
    std::uint32_t odometer = 0;
    Track track = 0;
  };

  void write_one(DeltaWriter& writer, Track track, Sequence sequence, Tick tick);

  std::vector<Line> lines_;
  Track own_ = no_track;
  std::vector<Track> due_;
  std::size_t next_due_ = 0;
  std::size_t due_bytes_ = 0;
  Unconfirmed<Sent> sent_;
};

}  // namespace patina

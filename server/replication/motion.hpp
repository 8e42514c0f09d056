// The moving entities that one client sees. Each has a track, which is placed until the client has
// confirmed a nearby pose, and from then on only nudged.
#pragma once

#include <limits>
#include <vector>

#include "server/replication/records.hpp"
#include "server/replication/track_group.hpp"

namespace patina {

class Motion {
 public:
  struct TrackSet {
    std::vector<TrackBits> words;  // One for each group.
    std::size_t count = 0;
  };

  // One client's news of this tick. Those that one thread serves share its memory.
  struct News {
    TrackSet exact;
    TrackSet rough;
    std::vector<Nudge> nudges;      // By track, for those two. It only grows.
    std::vector<Track> placements;  // The next at the back.
    std::vector<TrackBits> chosen;
    std::vector<float> ranks;
    TrackGroup::Sightings sightings;
  };

  Motion(const Publisher& publisher, EntityId avatar)
      : publisher_(publisher), movers_(publisher.movers()), avatar_(avatar) {}

  void resolve(const Receipt& receipt);
  // These do nothing if the mover has a track. The first is for one that has just set off in the
  // client's view, the second for one that is being sent whole.
  void open_at_start(MoverId mover, bool own) { open(mover, own, publisher_.tick32() + -1); }
  void open_on_sight(MoverId mover, bool own) { open(mover, own, publisher_.tick32()); }
  // For an entity that has gone out of view while still within the interest area.
  void forget(EntityId id);
  // For when the interest area has jumped. It frees tracks for the new view, as higher ones cost
  // more.
  void follow_jump(const InterestArea& area, Records& records);
  // Begins the client's turn: lists the tracks that have news, and closes those that are out of
  // view or at rest. A last pose that is not yet confirmed is left to `records`.
  void survey(const InterestArea& area, Records& records, News& news);

  [[nodiscard]] bool has_news() const { return news_bytes() > 0 || has_own_news(); }
  // An estimate, without the client's own.
  [[nodiscard]] std::size_t news_bytes() const {
    return (news_->exact.count + news_->rough.count) * nudge_bytes +
           news_->placements.size() * placement_bytes;
  }
  [[nodiscard]] bool awaits_receipt() const { return !sent_.empty(); }

  // As much as fits, the most urgent first. The client's own may take a placement's bytes more.
  void write(DeltaWriter& writer, Sequence sequence, std::size_t limit, const InterestArea& area);
  void list_state(PrefetchQueue& queue) const;

 private:
  // So one client follows at most 65,535 movers. Any more stand still for it.
  static constexpr Track no_track = std::numeric_limits<Track>::max();

  // What they usually take, for planning.
  static constexpr std::size_t nudge_bytes = 4;
  static constexpr std::size_t placement_bytes = 12;

  // Some of what one delta had.
  struct Sent {
    Sequence sequence = 0;
    Tick32 tick32{};
    std::uint32_t group = 0;
    TrackBits tracks = 0;
  };

  static std::size_t slot_of(std::size_t track) { return track % TrackGroup::size; }
  [[nodiscard]] const TrackGroup& group_of(std::size_t track) const {
    return groups_[track / TrackGroup::size];
  }
  [[nodiscard]] MoverId mover_on(std::size_t track) const {
    return group_of(track).mover(slot_of(track));
  }
  [[nodiscard]] bool is_settled(std::size_t track) const {
    return group_of(track).is_settled(slot_of(track), movers_[mover_on(track)]);
  }
  [[nodiscard]] std::size_t nudges_fitting(const DeltaWriter& writer, std::size_t limit) const;

  void open(MoverId mover, bool own, Tick32 opened);
  void release(std::size_t track);
  void close(std::size_t track, Records& records);
  [[nodiscard]] bool has_own_news() const;
  [[nodiscard]] float urgency(std::size_t track, const InterestArea& area) const;
  void write_placements(DeltaWriter& writer, Sequence sequence, std::size_t limit,
                        const InterestArea& area);
  void choose_nudges(std::size_t count, const InterestArea& area);
  void write_rough_nudges(DeltaWriter& writer, Sequence sequence, std::size_t limit);
  void place(DeltaWriter& writer, Sequence sequence, Track track);
  void note_sent(std::span<const TrackBits> tracks, Sequence sequence, Tick32 tick32);
  void note_sent(const Sent& sent);

  const Publisher& publisher_;
  const Movers& movers_;
  News* news_ = nullptr;  // For the present turn.
  EntityId avatar_;
  Track own_ = no_track;
  bool far_due_ = false;  // From their turn, or a jump, until a delta has had room for all news.
  std::vector<TrackGroup> groups_;
  Unconfirmed<Sent> sent_;
};

}  // namespace patina

// What the server sends each tick: the changes near one client, in one datagram.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/result.hpp"
#include "common/tick.hpp"
#include "proto/bundle.hpp"
#include "proto/wire/cue.hpp"
#include "proto/wire/inputs.hpp"
#include "proto/wire/packing.hpp"

namespace patina {

// With a type, a whole entity, whose `changes` apply to the type's initial Bundle.
// Without, a patch to the entity that the client holds.
struct Record {
  EntityId id{};
  std::optional<TypeId> type{};
  std::optional<Location> location{};
  Bundle changes{};
};

// One client's short number for a moving entity.
using Track = std::uint16_t;

// A bit for each of some tracks in a row. In a list of these, the first starts at track 0.
using TrackBits = std::uint32_t;
inline constexpr std::size_t tracks_per_word = 32;

struct Placement {
  Track track = 0;
  EntityId id{};
  Pose pose{};
};

struct TrackNudge {
  Track track = 0;
  Nudge nudge{};
};

// A queue of so many inputs only evens out their arrival, and is not worth reporting.
inline constexpr std::uint32_t harmless_waiting_inputs = 2;

struct DeltaHeader {
  Sequence sequence = 0;
  Tick tick{};
  Sequence last_input = 0;
  std::uint32_t waiting_inputs = 0;
};

struct Delta {
  DeltaHeader header{};
  std::vector<EntityId> removed{};
  std::vector<Record> records{};
  std::vector<Placement> placements{};
  std::vector<TrackNudge> nudges{};
  std::vector<Cue> cues{};
  std::size_t motion_bytes = 0;  // What the placements and nudges took.
};

Result<> decode(std::string_view bytes, Delta& delta);
// For a client that only acknowledges.
Result<DeltaHeader> decode_delta_header(std::string_view bytes);

// These add one entry, to be encoded once and copied into any number of clients' deltas.
void encode(const Record& record, Packer& out);
void encode(const Cue& cue, Packer& out);
// Changes the place in a whole record of something on the ground, and leaves the rest as it is.
void move_record(std::string& encoded, Pose pose);

// Assembles a Delta, keeping its memory from one to the next.
class DeltaWriter {
 public:
  // The most that each kind of entry adds to `size`.
  static constexpr std::size_t max_removal_bytes = 10;
  static constexpr std::size_t max_placement_bytes = 20;
  static constexpr std::size_t max_nudge_bytes = 8;
  static constexpr std::size_t max_cue_bytes = 25;

  // How many nudges of tracks up to that one are sure to fit.
  static std::size_t nudges_fitting(std::size_t bytes, Track highest);

  void start(const DeltaHeader& header);
  void add_removal(EntityId id) {
    removals_.push_back(id);
    removal_bytes_ += Packer::varint_bytes(raw(id));
  }
  void add_record(std::string_view encoded) { records_.add(encoded); }
  void add_cue(std::string_view encoded) { cues_.add(encoded); }
  void add(const Placement& placement);
  // `by_track` has one for each of `tracks`. A rough one arrives as `roughly` gives it.
  void set_nudges(std::span<const TrackBits> tracks, std::span<const Nudge> by_track);
  void set_rough_nudges(std::span<const TrackBits> tracks, std::span<const Nudge> by_track);

  // No less than the size of the finished message.
  [[nodiscard]] std::size_t size() const {
    constexpr std::size_t list_framing_bytes = 19;
    return message_.size() + removal_bytes_ + records_.size() + placements_.size() +
           rough_nudges_.size() + nudges_.size() + cues_.size() + list_framing_bytes;
  }
  // Valid until the next `start`.
  std::string_view finish();

 private:
  Packer message_;
  std::vector<EntityId> removals_;
  std::size_t removal_bytes_ = 0;  // If each were written in full.
  Packer removed_;
  Packer records_;
  Packer placements_;
  Packer rough_nudges_;
  Packer nudges_;
  Packer cues_;
};

}  // namespace patina

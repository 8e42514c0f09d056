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
#include "proto/inputs.hpp"
#include "proto/pose.hpp"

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

struct Placement {
  Track track = 0;
  EntityId id{};
  Pose pose{};
};

struct TrackNudge {
  Track track = 0;
  Nudge nudge{};
};

// Something that happened once, such as a shot.
struct Cue {
  Key kind{};
  EntityId source{};            // Who or what it happened to, if that still exists.
  TypeId type{};                // The type whose effects show it.
  std::optional<Pose> place{};  // Only without a source.
};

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
};

Result<> decode(std::string_view bytes, Delta& delta);

// These give one field of a Delta, to be encoded once and added to any number of clients' deltas.
void encode(const Record& record, std::string& field);
void encode(const Cue& cue, std::string& field);

// Assembles a Delta, keeping its memory from one to the next.
class DeltaWriter {
 public:
  // The most that each kind of entry adds to `size`.
  static constexpr std::size_t max_removal_bytes = 10;
  static constexpr std::size_t max_placement_bytes = 34;
  static constexpr std::size_t max_nudge_bytes = 6;

  void start(const DeltaHeader& header);
  void add_field(std::string_view field) { fields_ += field; }
  void add_removal(EntityId id);
  void add(const Placement& placement);
  void add(std::span<const TrackNudge> nudges);

  // No less than the size of the finished message.
  [[nodiscard]] std::size_t size() const {
    constexpr std::size_t list_framing_bytes = 12;
    return fields_.size() + removed_.size() + tracks_.size() + nudges_.size() + list_framing_bytes;
  }
  // Valid until the next `start`.
  std::string_view finish();

 private:
  std::string fields_;
  std::string removed_;
  std::string tracks_;
  std::string nudges_;
};

}  // namespace patina

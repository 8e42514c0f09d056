#include "proto/delta.hpp"

#include <array>
#include <limits>

#include <google/protobuf/io/coded_stream.h>

#include "common/tile_map.hpp"
#include "proto/bundle_codec.hpp"
#include "wire.pb.h"

namespace patina {
namespace {

constexpr std::size_t nudge_bytes = 3;

void append_varint(std::string& out, std::uint64_t value) {
  std::array<std::uint8_t, 10> bytes{};
  const auto* end =
      google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(value, bytes.data());
  for (const auto* byte = bytes.data(); byte != end; ++byte)
    out.push_back(static_cast<char>(*byte));
}

void append_number(std::string& out, int field, std::uint64_t value) {
  if (value == 0) return;
  out.push_back(static_cast<char>(field * 8));
  append_varint(out, value);
}

void append_length(std::string& out, int field, std::size_t length) {
  out.push_back(static_cast<char>(field * 8 + 2));
  append_varint(out, length);
}

void append_bytes(std::string& out, int field, std::string_view bytes) {
  if (bytes.empty()) return;
  append_length(out, field, bytes.size());
  out += bytes;
}

void append_message(std::string& out, int field, const google::protobuf::MessageLite& message) {
  append_length(out, field, message.ByteSizeLong());
  message.AppendToString(&out);
}

// Holds a message and its parts on the stack, as a record is encoded for every change.
class StackArena {
 public:
  template <class Message>
  Message& make() {
    return *google::protobuf::Arena::CreateMessage<Message>(&arena_);
  }

 private:
  alignas(8) std::array<char, 1024> block_;
  google::protobuf::Arena arena_{block_.data(), block_.size()};
};

void pack(Pose pose, pb::Ground& message) {
  message.set_x(static_cast<std::uint32_t>(pose.x));
  message.set_y(static_cast<std::uint32_t>(pose.y));
  message.set_floor(pose.floor);
  message.set_facing(pose.facing);
}

void pack(const Location& location, pb::Record& message) {
  const Held* place = held(location);
  if (place == nullptr) {
    pack(to_pose(std::get<Ground>(location)), *message.mutable_ground());
    return;
  }
  pb::Held& body = std::holds_alternative<Stored>(location) ? *message.mutable_stored()
                                                            : *message.mutable_equipped();
  body.set_holder(raw(place->holder));
  body.set_slot(place->slot);
}

Result<Pose> unpack(const pb::Ground& message) {
  constexpr std::uint32_t farthest = MapSize::max_side * Pose::steps_per_metre;
  if (message.x() > farthest || message.y() > farthest || message.floor() >= MapSize::max_floors ||
      message.facing() > std::numeric_limits<std::uint8_t>::max()) {
    return fail("a position is out of range");
  }
  return Pose{static_cast<std::int32_t>(message.x()), static_cast<std::int32_t>(message.y()),
              static_cast<std::uint8_t>(message.floor()),
              static_cast<std::uint8_t>(message.facing())};
}

Result<std::optional<Location>> unpack_location(const pb::Record& message) {
  if (message.has_ground()) {
    const auto pose = unpack(message.ground());
    PATINA_TRY(pose);
    return Location{to_ground(*pose)};
  }
  if (!message.has_stored() && !message.has_equipped()) return std::nullopt;
  const pb::Held& body = message.has_stored() ? message.stored() : message.equipped();
  if (body.holder() == 0 || body.slot() > std::numeric_limits<Slot>::max()) {
    return fail("a holder or slot is out of range");
  }
  const Held place{EntityId{body.holder()}, static_cast<Slot>(body.slot())};
  return message.has_stored() ? Location{Stored{place}} : Location{Equipped{place}};
}

Result<> unpack(const pb::Record& message, Record& record) {
  const auto location = unpack_location(message);
  PATINA_TRY(location);
  if (message.has_type() && !*location) return fail("entity {} has no location", message.id());
  record.id = EntityId{message.id()};
  record.type = message.has_type() ? std::optional{TypeId{message.type()}} : std::nullopt;
  record.location = *location;
  return unpack(message.changes(), record.changes);
}

Result<Track> to_track(std::uint32_t number) {
  if (number > std::numeric_limits<Track>::max()) return fail("track {} is out of range", number);
  return static_cast<Track>(number);
}

Result<> unpack_motion(const pb::Delta& message, Delta& delta) {
  delta.placements.clear();
  for (const pb::Placement& placement : message.placements()) {
    const auto track = to_track(placement.track());
    const auto pose = unpack(placement.ground());
    PATINA_TRY(track);
    PATINA_TRY(pose);
    delta.placements.push_back({*track, EntityId{placement.id()}, *pose});
  }
  std::string_view bytes = message.nudges();
  if (bytes.size() != nudge_bytes * static_cast<std::size_t>(message.nudged_tracks_size())) {
    return fail("the nudges do not match their tracks");
  }
  delta.nudges.clear();
  for (const std::uint32_t number : message.nudged_tracks()) {
    const auto track = to_track(number);
    PATINA_TRY(track);
    delta.nudges.push_back(
        {*track,
         {static_cast<std::uint8_t>(bytes[0]), static_cast<std::uint8_t>(bytes[1]),
          static_cast<std::uint8_t>(bytes[2])}});
    bytes.remove_prefix(nudge_bytes);
  }
  return {};
}

}  // namespace

Result<> decode(std::string_view bytes, Delta& delta) {
  thread_local pb::Delta message;
  PATINA_TRY(parse(bytes, message));
  constexpr std::uint64_t last_tick = std::uint64_t{1} << 48U;
  if (message.sequence() == 0 || message.tick() > last_tick) {
    return fail("a delta's sequence or tick is out of range");
  }
  delta.header = {message.sequence(), static_cast<Tick>(message.tick()), message.last_input(),
                  message.waiting_inputs()};
  delta.removed.clear();
  for (const std::uint64_t id : message.removed()) delta.removed.push_back(EntityId{id});

  delta.records.resize(static_cast<std::size_t>(message.records_size()));
  auto record = delta.records.begin();
  for (const pb::Record& entry : message.records()) PATINA_TRY(unpack(entry, *record++));

  delta.cues.clear();
  for (const pb::Cue& entry : message.cues()) {
    if (entry.kind() > std::numeric_limits<std::uint16_t>::max()) {
      return fail("cue {} is out of range", entry.kind());
    }
    delta.cues.push_back(
        {static_cast<Key>(entry.kind()), EntityId{entry.source()}, TypeId{entry.type()}});
    if (!entry.has_place()) continue;
    const auto place = unpack(entry.place());
    PATINA_TRY(place);
    delta.cues.back().place = *place;
  }
  return unpack_motion(message, delta);
}

void encode(const Record& record, std::string& field) {
  StackArena arena;
  auto& message = arena.make<pb::Record>();
  message.set_id(raw(record.id));
  if (record.type) message.set_type(raw(*record.type));
  if (record.location) pack(*record.location, message);
  if (!record.changes.empty()) pack(record.changes, *message.mutable_changes());
  field.clear();
  append_message(field, pb::Delta::kRecordsFieldNumber, message);
}

void encode(const Cue& cue, std::string& field) {
  StackArena arena;
  auto& message = arena.make<pb::Cue>();
  message.set_kind(raw(cue.kind));
  message.set_source(raw(cue.source));
  message.set_type(raw(cue.type));
  if (cue.place) pack(*cue.place, *message.mutable_place());
  field.clear();
  append_message(field, pb::Delta::kCuesFieldNumber, message);
}

void DeltaWriter::start(const DeltaHeader& header) {
  for (std::string* part : {&fields_, &removed_, &tracks_, &nudges_}) part->clear();
  append_number(fields_, pb::Delta::kSequenceFieldNumber, header.sequence);
  append_number(fields_, pb::Delta::kTickFieldNumber, static_cast<std::uint64_t>(header.tick));
  append_number(fields_, pb::Delta::kLastInputFieldNumber, header.last_input);
  append_number(fields_, pb::Delta::kWaitingInputsFieldNumber, header.waiting_inputs);
}

void DeltaWriter::add_removal(EntityId id) { append_varint(removed_, raw(id)); }

void DeltaWriter::add(const Placement& placement) {
  StackArena arena;
  auto& message = arena.make<pb::Placement>();
  message.set_track(placement.track);
  message.set_id(raw(placement.id));
  pack(placement.pose, *message.mutable_ground());
  append_message(fields_, pb::Delta::kPlacementsFieldNumber, message);
}

void DeltaWriter::add(std::span<const TrackNudge> nudges) {
  const auto extend = [&](std::string& bytes, std::size_t each) {
    bytes.append(nudges.size() * each, '\0');
    return reinterpret_cast<std::uint8_t*>(bytes.data() + bytes.size() - nudges.size() * each);
  };
  std::uint8_t* number = extend(tracks_, max_nudge_bytes - nudge_bytes);
  std::uint8_t* byte = extend(nudges_, nudge_bytes);
  for (const auto [track, nudge] : nudges) {
    number = google::protobuf::io::CodedOutputStream::WriteVarint32ToArray(track, number);
    *byte++ = nudge.x;
    *byte++ = nudge.y;
    *byte++ = nudge.facing;
  }
  tracks_.resize(static_cast<std::size_t>(reinterpret_cast<char*>(number) - tracks_.data()));
}

std::string_view DeltaWriter::finish() {
  append_bytes(fields_, pb::Delta::kRemovedFieldNumber, removed_);
  append_bytes(fields_, pb::Delta::kNudgedTracksFieldNumber, tracks_);
  append_bytes(fields_, pb::Delta::kNudgesFieldNumber, nudges_);
  return fields_;
}

}  // namespace patina

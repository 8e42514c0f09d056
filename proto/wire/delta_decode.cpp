// Reads a delta, and refuses whatever a server could not have written.

#include <bit>
#include <limits>

#include "common/space/tile_map.hpp"
#include "proto/bundle_codec.hpp"
#include "proto/wire/delta.hpp"
#include "proto/wire/delta_layout.hpp"
#include "wire.pb.h"

namespace patina {
namespace {

using namespace delta_layout;

auto cut_off() { return fail("an entry is cut off"); }

Result<Pose> read_pose(Cursor& cursor, Form form) {
  if (form == Form::none || form > Form::upstairs) return fail("a position has an unknown form");
  const auto bits = cursor.fixed(pose_bytes(form));
  if (!bits) return cut_off();
  const auto coordinate = [&](unsigned shift) {
    return static_cast<std::int32_t>(*bits >> shift & ((1U << coordinate_bits) - 1));
  };
  const Pose pose{coordinate(0), coordinate(coordinate_bits),
                  static_cast<std::uint8_t>(*bits >> floor_shift),
                  static_cast<std::uint8_t>(*bits >> facing_shift)};
  constexpr int farthest = MapSize::max_side * Pose::steps_per_metre;
  if (pose.x > farthest || pose.y > farthest || pose.floor >= MapSize::max_floors) {
    return fail("a position is out of range");
  }
  return pose;
}

Result<Location> read_location(Cursor& cursor, Form form) {
  if (form != Form::stored && form != Form::equipped) {
    return read_pose(cursor, form).map([](Pose pose) { return Location{to_ground(pose)}; });
  }
  const auto holder = cursor.varint();
  const auto slot = cursor.varint();
  if (!holder || !slot) return cut_off();
  if (*holder == 0 || *slot > std::numeric_limits<Slot>::max()) {
    return fail("a holder or slot is out of range");
  }
  const Held place{EntityId{*holder}, static_cast<Slot>(*slot)};
  return form == Form::stored ? Location{Stored{place}} : Location{Equipped{place}};
}

Result<TypeId> read_type(Cursor& cursor) {
  const auto type = cursor.varint();
  if (!type) return cut_off();
  if (*type > std::numeric_limits<std::uint32_t>::max()) return fail("a type is out of range");
  return static_cast<TypeId>(*type);
}

Result<> read(Cursor& cursor, Record& record) {
  const auto head = cursor.varint();
  const auto id = cursor.varint();
  if (!head || !id) return cut_off();
  record.id = EntityId{*id};
  record.type.reset();
  record.location.reset();
  if ((*head & whole_flag) != 0) {
    const auto type = read_type(cursor);
    PATINA_TRY(type);
    record.type = *type;
  }
  if (const auto form = static_cast<Form>(*head % whole_flag); form != Form::none) {
    const auto location = read_location(cursor, form);
    PATINA_TRY(location);
    record.location = *location;
  }
  if (record.type && !record.location) return fail("entity {} has no location", *id);
  return unpack_entries(cursor, *head / record_count_unit, record.changes);
}

Result<Track> to_track(std::uint64_t number) {
  if (number > std::numeric_limits<Track>::max()) return fail("track {} is out of range", number);
  return static_cast<Track>(number);
}

Result<> read(Cursor& cursor, Placement& placement) {
  const auto head = cursor.varint();
  const auto id = cursor.varint();
  if (!head || !id) return cut_off();
  const auto track = to_track(*head / pose_forms);
  PATINA_TRY(track);
  const auto pose = read_pose(cursor, static_cast<Form>(*head % pose_forms));
  PATINA_TRY(pose);
  placement = {*track, EntityId{*id}, *pose};
  return {};
}

Result<> read(Cursor& cursor, Cue& cue) {
  const auto head = cursor.varint();
  const auto source = cursor.varint();
  if (!head || !source) return cut_off();
  const std::uint64_t kind = *head / pose_forms;
  if (kind > std::numeric_limits<std::uint16_t>::max()) return fail("cue {} is out of range", kind);
  const auto type = read_type(cursor);
  PATINA_TRY(type);
  cue = {static_cast<Key>(kind), EntityId{*source}, *type};
  const auto form = static_cast<Form>(*head % pose_forms);
  if (form == Form::none) return {};
  return read_pose(cursor, form).map([&](Pose place) { cue.place = place; });
}

// Into the entries that are there, which keep their memory.
template <class Entry>
Result<> read_all(std::string_view bytes, std::vector<Entry>& entries) {
  std::size_t count = 0;
  for (Cursor cursor(bytes); cursor.left() > 0; ++count) {
    if (count == entries.size()) entries.emplace_back();
    PATINA_TRY(read(cursor, entries[count]));
  }
  entries.resize(count);
  return {};
}

template <class Layout>
Result<> read_nudges(std::string_view bytes, std::vector<TrackNudge>& nudges) {
  std::uint64_t first = 0;
  bool after_empty = false;
  for (Cursor cursor(bytes); cursor.left() > 0; first += tracks_per_group) {
    auto mask = static_cast<unsigned>(*cursor.fixed(1));
    const bool skips = mask == 0 && after_empty;
    after_empty = mask == 0;
    if (skips) {
      const auto more = cursor.varint();
      if (!more) return cut_off();
      if (*more > std::numeric_limits<Track>::max()) return fail("too many tracks are skipped");
      first += *more * tracks_per_group;
    }
    for (; mask != 0; mask &= mask - 1) {
      const auto track = to_track(first + static_cast<unsigned>(std::countr_zero(mask)));
      PATINA_TRY(track);
      const auto bits = cursor.fixed(Layout::bytes);
      if (!bits) return cut_off();
      nudges.push_back({*track, Layout::unpack(*bits)});
    }
  }
  return {};
}

// With its field's tag and length.
std::size_t framed_size(const std::string& list) {
  return list.empty() ? 0 : list.size() + (list.size() < 0x80 ? 2 : 3);
}

Result<DeltaHeader> parse_delta(std::string_view bytes, pb::Delta& message) {
  PATINA_TRY(parse(bytes, message));
  constexpr std::uint64_t last_tick = std::uint64_t{1} << 48U;
  if (message.sequence() == 0 || message.tick() > last_tick) {
    return fail("a delta's sequence or tick is out of range");
  }
  return DeltaHeader{message.sequence(), static_cast<Tick>(message.tick()), message.last_input(),
                     message.waiting_inputs()};
}

}  // namespace

Result<DeltaHeader> decode_delta_header(std::string_view bytes) {
  thread_local pb::Delta message;
  return parse_delta(bytes, message);
}

Result<> decode(std::string_view bytes, Delta& delta) {
  thread_local pb::Delta message;
  const auto header = parse_delta(bytes, message);
  PATINA_TRY(header);
  delta.header = *header;
  delta.motion_bytes = framed_size(message.placements()) + framed_size(message.nudges()) +
                       framed_size(message.rough_nudges());
  delta.removed.clear();
  std::uint64_t id = 0;
  for (const std::uint64_t step : message.removed()) delta.removed.push_back(EntityId{id += step});
  PATINA_TRY(read_all(message.records(), delta.records));
  PATINA_TRY(read_all(message.placements(), delta.placements));
  PATINA_TRY(read_all(message.cues(), delta.cues));
  delta.nudges.clear();
  PATINA_TRY(read_nudges<RoughNudge>(message.rough_nudges(), delta.nudges));
  return read_nudges<FineNudge>(message.nudges(), delta.nudges);
}

}  // namespace patina

// Writes a delta's entries, and the protobuf fields around them.

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "common/memory/bits.hpp"
#include "proto/bundle_codec.hpp"
#include "proto/wire/delta.hpp"
#include "proto/wire/delta_layout.hpp"
#include "wire.pb.h"

namespace patina {
namespace {

using namespace delta_layout;

Form form_of(Pose pose) {
  if (pose.floor != 0) return Form::upstairs;
  return pose.facing != 0 ? Form::turned : Form::ground;
}

std::uint64_t bits_of(Pose pose) {
  return static_cast<std::uint64_t>(pose.x) |
         static_cast<std::uint64_t>(pose.y) << coordinate_bits |
         std::uint64_t{pose.facing} << facing_shift | std::uint64_t{pose.floor} << floor_shift;
}

void add_pose(Pose pose, Packer& out) { out.add_fixed(bits_of(pose), pose_bytes(form_of(pose))); }

void add_number(int field, std::uint64_t number, Packer& out) {
  if (number == 0) return;
  out.add_varint(static_cast<std::uint64_t>(field) * 8);
  out.add_varint(number);
}

void add_list(int field, const Packer& list, Packer& out) {
  if (list.size() == 0) return;
  out.add_varint(static_cast<std::uint64_t>(field) * 8 + 2);
  out.add_varint(list.size());
  out.add(list.bytes());
}

// A word's masks come first and then its nudges, as a branch on where a group ends would cost more
// than all else.
template <class Layout>
void write_nudges(std::span<const TrackBits> tracks, std::span<const Nudge> by_track, Packer& out) {
  constexpr std::size_t groups_per_word = tracks_per_word / tracks_per_group;
  out.clear();
  char* next = out.room_for(tracks.size() * tracks_per_word * DeltaWriter::max_nudge_bytes);
  char* end = next;         // Of the last group that is not empty,
  std::size_t empties = 0;  // and how many have followed it.
  for (std::size_t word = 0; word < tracks.size(); ++word) {
    // Where each group's nudges would start if it had all of the word's.
    std::array<char*, groups_per_word> origins{};
    std::size_t earlier_bytes = 0;
    for (std::size_t group = 0; group < groups_per_word; ++group) {
      const auto mask = static_cast<std::uint8_t>(tracks[word] >> group * tracks_per_group);
      if (empties >= 2 && mask != 0) next = Packer::put_varint(empties - 2, end + 2);
      *next++ = static_cast<char>(mask);
      origins[group] = next - earlier_bytes;
      const std::size_t bytes = count_bits(mask) * Layout::bytes;
      earlier_bytes += bytes;
      next += bytes;
      end = mask != 0 ? next : end;
      empties = (empties + 1) * std::size_t{mask == 0};
    }
    const Nudge* const nudges = &by_track[word * tracks_per_word];
    std::size_t written_bytes = 0;
    each_bit(tracks[word], 0, [&](std::size_t slot) {
      Packer::put_fixed(Layout::pack(nudges[slot]), Layout::bytes,
                        origins[slot / tracks_per_group] + written_bytes);
      written_bytes += Layout::bytes;
    });
  }
  out.end_at(end);
}

// An insertion sort without branches, which for a delta's few ids beats one that must guess.
void sort_ids(std::span<EntityId> ids) {
  constexpr std::size_t few = 96;
  if (ids.size() > few) return static_cast<void>(std::ranges::sort(ids));
  for (std::size_t count = 1; count < ids.size(); ++count) {
    const std::uint64_t id = raw(ids[count]);
    std::uint64_t here = std::numeric_limits<std::uint64_t>::max();
    for (std::size_t at = count; at > 0; --at) {
      const std::uint64_t below = raw(ids[at - 1]);
      ids[at] = EntityId{std::max(below, std::min(id, here))};
      here = below;
    }
    ids[0] = EntityId{std::min(id, here)};
  }
}

}  // namespace

void encode(const Record& record, Packer& out) {
  const Location* location = record.location ? &*record.location : nullptr;
  const auto* ground = std::get_if<Ground>(location);
  const Held* place = location != nullptr ? held(*location) : nullptr;
  const Pose pose = ground != nullptr ? to_pose(*ground) : Pose{};
  Form form = ground != nullptr ? form_of(pose) : Form::none;
  if (place != nullptr) {
    form = std::holds_alternative<Stored>(*location) ? Form::stored : Form::equipped;
  }

  out.add_varint(record.changes.entries().size() * record_count_unit +
                 (record.type ? whole_flag : 0) + raw(form));
  out.add_varint(raw(record.id));
  if (record.type) out.add_varint(raw(*record.type));
  if (ground != nullptr) add_pose(pose, out);
  if (place != nullptr) {
    out.add_varint(raw(place->holder));
    out.add_varint(place->slot);
  }
  pack_entries(record.changes, out);
}

void encode(const Cue& cue, Packer& out) {
  out.add_varint(raw(cue.kind) * pose_forms + raw(cue.place ? form_of(*cue.place) : Form::none));
  out.add_varint(raw(cue.source));
  out.add_varint(raw(cue.type));
  if (cue.place) add_pose(*cue.place, out);
}

void move_record(std::string& encoded, Pose pose) {
  Cursor cursor(encoded);
  const auto was = static_cast<Form>(*cursor.varint() % whole_flag);
  cursor.varint();  // The id,
  cursor.varint();  // and the type.
  const std::size_t at = encoded.size() - cursor.left();
  const Form form = form_of(pose);
  if (form != was) {
    encoded.replace(at, pose_bytes(was), pose_bytes(form), '\0');
    encoded[0] = static_cast<char>(encoded[0] - raw(was) + raw(form));
  }
  Packer::put_fixed(bits_of(pose), pose_bytes(form), &encoded[at]);
}

void DeltaWriter::start(const DeltaHeader& header) {
  for (Packer* part :
       {&message_, &removed_, &records_, &placements_, &rough_nudges_, &nudges_, &cues_}) {
    part->clear();
  }
  removals_.clear();
  removal_bytes_ = 0;
  add_number(pb::Delta::kSequenceFieldNumber, header.sequence, message_);
  add_number(pb::Delta::kTickFieldNumber, static_cast<std::uint64_t>(header.tick), message_);
  add_number(pb::Delta::kLastInputFieldNumber, header.last_input, message_);
  add_number(pb::Delta::kWaitingInputsFieldNumber, header.waiting_inputs, message_);
}

void DeltaWriter::add(const Placement& placement) {
  placements_.add_varint(placement.track * pose_forms + raw(form_of(placement.pose)));
  placements_.add_varint(raw(placement.id));
  add_pose(placement.pose, placements_);
}

void DeltaWriter::set_nudges(std::span<const TrackBits> tracks, std::span<const Nudge> by_track) {
  write_nudges<FineNudge>(tracks, by_track, nudges_);
}

void DeltaWriter::set_rough_nudges(std::span<const TrackBits> tracks,
                                   std::span<const Nudge> by_track) {
  write_nudges<RoughNudge>(tracks, by_track, rough_nudges_);
}

// A group takes a byte, but two empty ones in a row take three.
std::size_t DeltaWriter::nudges_fitting(std::size_t bytes, Track highest) {
  const std::size_t groups = highest / tracks_per_group + 1;
  const std::size_t masks = std::min(groups + groups / 3 + 1, bytes);
  return std::max(bytes / max_nudge_bytes, (bytes - masks) / FineNudge::bytes);
}

std::string_view DeltaWriter::finish() {
  sort_ids(removals_);
  std::uint64_t before = 0;
  for (const EntityId id : removals_) removed_.add_varint(raw(id) - std::exchange(before, raw(id)));
  add_list(pb::Delta::kRemovedFieldNumber, removed_, message_);
  add_list(pb::Delta::kRecordsFieldNumber, records_, message_);
  add_list(pb::Delta::kPlacementsFieldNumber, placements_, message_);
  add_list(pb::Delta::kRoughNudgesFieldNumber, rough_nudges_, message_);
  add_list(pb::Delta::kNudgesFieldNumber, nudges_, message_);
  add_list(pb::Delta::kCuesFieldNumber, cues_, message_);
  return message_.bytes();
}

}  // namespace patina

#include "proto/storage/recording.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <functional>

#include "common/assert.hpp"
#include "common/text.hpp"
#include "proto/bundle_codec.hpp"
#include "proto/request_codec.hpp"
#include "proto/tick_rate_codec.hpp"
#include "recording.pb.h"

namespace patina::recorded {
namespace {

using Message = pb::RecordedEntry;

struct Packer {
  Message& message;

  void operator()(const File& file) const {
    message.mutable_file()->set_path(file.path);
    message.mutable_file()->set_contents(file.contents);
  }
  void operator()(const Packs& packs) const {
    message.mutable_packs()->mutable_names()->Add(packs.names.begin(), packs.names.end());
    message.mutable_packs()->mutable_paths()->Add(packs.paths.begin(), packs.paths.end());
  }
  void operator()(const SavedWorld& world) const {
    Message::Saved& saved = *message.mutable_saved();
    saved.set_heading(world.heading);
    saved.set_legend(world.schema);
    saved.set_kept(world.orphans);
    saved.mutable_entities()->Add(world.entities.begin(), world.entities.end());
  }
  void operator()(const Start& start) const {
    Message::Start& packed = *message.mutable_start();
    packed.set_map(start.map);
    packed.set_seed(start.seed);
    packed.set_tick_rate(static_cast<std::uint32_t>(start.rate.per_second));
    packed.set_hash(start.hash);
    packed.set_earlier_files(start.earlier_files);
  }
  void operator()(const Step& step) const {
    Message::Step& packed = *message.mutable_step();
    for (const EntityId player : step.input.leaves) packed.add_leaves(raw(player));
    for (const auto& [name, identity] : step.input.joins) {
      packed.add_names(name);
      packed.add_identities(identity);
    }
    for (const auto& [player, input] : step.input.inputs) {
      packed.add_players(raw(player));
      packed.add_moves(input.move.x);
      packed.add_moves(input.move.y);
      packed.add_aims(input.aim.hundredths);
      packed.add_buttons(input.held.bits + 16U * input.pressed.bits +
                         256U * (input.select ? *input.select + 1U : 0U));
      packed.add_targets(0);
      packed.add_targets(raw(input.focus));
      packed.add_seen_ticks(input.seen_tick);
      packed.add_actions(input.actions_held);
      packed.add_actions(input.actions_pressed);
    }
    if (std::ranges::all_of(packed.actions(), std::logical_not{})) packed.clear_actions();
    for (const PlayerRequest& asked : step.input.requests) {
      packed.add_requesters(raw(asked.player));
      pack(asked.request, *packed.add_requests());
    }
    packed.set_hash(step.hash);
  }
  void operator()(const Command& command) const { message.set_command(command.line); }
  void operator()(const End& end) const { message.set_end(end.hash); }
  void operator()(const ClusterInput& input) const { message.set_cluster(encode(input)); }
};

// A recording may come from a stranger, and its files are written to a folder.
Result<> check_path(const std::string& text) {
  const std::filesystem::path path(text);
  const auto is_odd = [](const std::filesystem::path& part) {
    return part.empty() || part == "." || part == "..";
  };
  if (text.empty() || text.find('\0') != std::string::npos || path.is_absolute() ||
      std::ranges::any_of(path, is_odd)) {
    return fail("'{}' is not a path inside a pack", printable(truncated(text, 200)));
  }
  return {};
}

Result<Entry> unpack(const Message::Packs& packed) {
  for (const std::string& name : packed.names()) PATINA_TRY(check_path(name));
  return Packs{{packed.names().begin(), packed.names().end()},
               {packed.paths().begin(), packed.paths().end()}};
}

Result<Entry> unpack(const Message::Start& packed) {
  const auto rate = unpack_tick_rate(packed.tick_rate());
  PATINA_TRY(rate);
  return Start{packed.map(), packed.seed(), *rate, packed.hash(), packed.earlier_files()};
}

Result<Input> input_at(const Message::Step& packed, int index) {
  constexpr double farthest = 1e15;
  const std::uint32_t buttons = packed.buttons(index);
  Input input{.move = {packed.moves(2 * index), packed.moves(2 * index + 1)},
              .aim = {static_cast<std::uint16_t>(packed.aims(index))},
              .held = {static_cast<std::uint8_t>(buttons % 16)},
              .pressed = {static_cast<std::uint8_t>(buttons / 16 % 16)},
              .seen_tick = packed.seen_ticks(index),
              .focus = EntityId{packed.targets(2 * index + 1)}};
  if (2 * index + 1 < packed.actions_size()) {
    input.actions_held = packed.actions(2 * index);
    input.actions_pressed = packed.actions(2 * index + 1);
  }
  if (buttons >= 256) input.select = static_cast<Slot>(buttons / 256 - 1);
  const bool in_range = std::abs(input.move.x) <= farthest && std::abs(input.move.y) <= farthest &&
                        std::isfinite(input.seen_tick) && packed.aims(index) < Angle::full_turn &&
                        buttons / 256 <= Input::max_slots;
  if (!in_range) return fail("an input is out of range");
  return input;
}

Result<Entry> unpack(const Message::Step& packed) {
  const int count = packed.players_size();
  if (packed.names_size() != packed.identities_size() || packed.moves_size() != 2 * count ||
      packed.aims_size() != count || packed.buttons_size() != count ||
      packed.targets_size() != 2 * count || packed.seen_ticks_size() != count ||
      packed.requesters_size() != packed.requests_size()) {
    return fail("the columns of a tick differ in length");
  }
  Step step{.hash = packed.hash()};
  for (const std::uint64_t player : packed.leaves()) step.input.leaves.push_back(EntityId{player});
  for (int index = 0; index < packed.names_size(); ++index)
    step.input.joins.push_back({packed.names(index), packed.identities(index)});
  for (int index = 0; index < count; ++index) {
    const auto input = input_at(packed, index);
    PATINA_TRY(input);
    step.input.inputs.push_back({EntityId{packed.players(index)}, *input});
    if (const EntityId item{packed.targets(2 * index)}; item != EntityId::none)
      step.input.requests.push_back({EntityId{packed.players(index)}, {"transfer", {item}}});
  }
  for (int index = 0; index < packed.requests_size(); ++index) {
    auto request = unpack_request(packed.requests(index));
    PATINA_TRY(request);
    step.input.requests.push_back({EntityId{packed.requesters(index)}, std::move(*request)});
  }
  return step;
}

Result<Entry> unpack(const Message& message) {
  if (message.has_step()) return unpack(message.step());
  if (message.has_command()) return Command{message.command()};
  if (message.has_packs()) return unpack(message.packs());
  if (message.has_start()) return unpack(message.start());
  if (message.has_end()) return End{message.end()};
  if (message.has_cluster()) return decode_cluster_input(message.cluster());
  if (message.has_file()) {
    PATINA_TRY(check_path(message.file().path()));
    return File{message.file().path(), message.file().contents()};
  }
  if (!message.has_saved()) return fail("an entry is of an unknown kind");
  const Message::Saved& saved = message.saved();
  return SavedWorld{saved.heading(),
                    saved.legend(),
                    saved.kept(),
                    {saved.entities().begin(), saved.entities().end()}};
}

}  // namespace

void append(const Entry& entry, std::string& chunk) {
  pb::RecordedChunk message;
  std::visit(Packer{*message.add_entries()}, entry);
  const bool is_written = message.AppendToString(&chunk);
  PATINA_ASSERT(is_written);
}

Result<std::vector<Entry>> decode_chunk(std::string_view bytes) {
  pb::RecordedChunk message;
  PATINA_TRY(parse(bytes, message));
  std::vector<Entry> entries;
  for (const Message& packed : message.entries()) {
    auto entry = unpack(packed);
    PATINA_TRY(entry);
    entries.push_back(std::move(*entry));
  }
  return entries;
}

}  // namespace patina::recorded

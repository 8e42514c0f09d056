// The target `replay`: a recording is refused, or gives a world that audits clean in every tick. It
// works beneath the hashes.
#include <charconv>

#include "server/content/files.hpp"
#include "server/replay/playback.hpp"
#include "server/replay/recorder.hpp"
#include "tests/fuzz/fields.hpp"
#include "tests/fuzz/sample.hpp"
#include "tests/fuzz/targets.hpp"

namespace patina::fuzz {
namespace {

enum class ReplayStep : std::uint8_t {
  entry = 1,  // So a chunk is a run of these steps.
  bytes,      // Of the file, as they are. An input that starts with them gets no header.
  packs,      // The entries that hold the sample's packs,
  save,       // and its save.
};

std::string sample_packs() {
  std::string chunk;
  recorded::Packs packs{sample().sources.packs};
  for (const auto& [path, bytes] : sample().sources.files) {
    recorded::append(recorded::File{path, *bytes}, chunk);
    packs.paths.push_back(path);
  }
  recorded::append(packs, chunk);
  return chunk;
}

// With `start_hash`, each start has that hash.
std::string recording_of(const std::vector<WireField>& steps,
                         std::optional<std::uint64_t> start_hash) {
  const auto is = [](const WireField& field, ReplayStep what) { return field.number == raw(what); };
  std::string recording =
      !steps.empty() && is(steps.front(), ReplayStep::bytes) ? "" : replay_file_header();
  int samples_left = 4;
  // A chunk for each entry, so that a bad one does not hide those before it.
  for (const WireField& field : steps) {
    std::string chunk = is(field, ReplayStep::entry) ? written(field) : "";
    const auto entries = recorded::decode_chunk(chunk);
    if (entries && entries->size() == 1 && start_hash) {
      if (const auto* start = std::get_if<recorded::Start>(&entries->front())) {
        chunk.clear();
        recorded::append(recorded::Start{start->map, start->seed, start->rate, *start_hash}, chunk);
      }
    }
    if (is(field, ReplayStep::packs) && samples_left-- > 0) chunk = sample_packs();
    if (is(field, ReplayStep::save) && samples_left-- > 0) recorded::append(sample().saved, chunk);
    recording += is(field, ReplayStep::bytes) ? field.bytes : frame_chunk(chunk);
  }
  return recording;
}

// A session with every kind of entry.
std::string record_session(const ScenarioOptions& options, const SavedWorld* saved) {
  TempFolder folder;
  const auto simulation = must(Simulation::create(sim_options(options), saved));
  const auto recorder = must(Recorder::start(folder.path() / "tape", *simulation, saved));
  const EntityId ann = must(simulation->step({.joins = {{"ann", "key"}}}).front());
  simulation->command("give ann coin as coin");
  for (std::uint8_t buttons = 1; buttons <= Buttons::all; buttons *= 2) {
    simulation->step({.inputs = {{ann, {{1, 0.5}, {9000}, {1}, {buttons}, Slot{0}, 1.5}}},
                      .requests = {{ann, {"transfer", {EntityId{5}}}}}});
  }
  if (options.packs.empty()) must(simulation->reload());
  simulation->step({.leaves = {ann}});
  simulation->step({.joins = {{"ann", "key"}}});
  must(recorder->finish());
  must(must(Playback::open(folder.path() / "tape", {}))->run());
  return must(read_bytes(folder.path() / "tape"));
}

// As steps. With `of_sample`, one step stands for all that the sample holds.
std::string entries_of(const std::string& bytes, bool of_sample) {
  TempFolder folder;
  ReplayFileReader reader = must(ReplayFileReader::open(folder.write("tape", bytes)));
  std::string steps = of_sample ? step(ReplayStep::packs, 0) : "";
  while (const auto chunk = must(reader.next())) {
    for (const recorded::Entry& entry : must(recorded::decode_chunk(*chunk))) {
      const auto* saved = std::get_if<SavedWorld>(&entry);
      const bool of_packs = std::holds_alternative<recorded::File>(entry) ||
                            std::holds_alternative<recorded::Packs>(entry);
      if (saved != nullptr && saved->entities.empty()) steps += step(ReplayStep::save, 0);
      if (saved == nullptr && !(of_sample && of_packs)) recorded::append(entry, steps);
    }
  }
  return steps;
}

}  // namespace

void replay(std::string_view input) {
  const std::vector<WireField> steps = take_fields(input);
  TempFolder folder;
  auto playback = Playback::open(folder.write("tape", recording_of(steps, std::nullopt)), {});
  // The error tells the hash that would let the rest be played.
  if (!playback && playback.error().starts_with("the start after")) {
    const std::string& error = playback.error();
    std::uint64_t hash = 0;
    std::from_chars(&error[error.rfind(' ') + 1], error.data() + error.size(), hash, 16);
    playback = Playback::open(folder.write("tape", recording_of(steps, hash)), {});
  }
  if (!playback) return;
  for (int tick = 0; tick < 60 && (*playback)->prepare().value_or(false); ++tick) {
    std::ignore = (*playback)->step();
    require_clean_audit((*playback)->simulation().world());
  }
}

Seeds replay_seeds() {
  const std::string small = record_session(bare(), nullptr);
  return {step(ReplayStep::bytes, small), entries_of(small, false),
          entries_of(record_session(kit(), nullptr), true),
          entries_of(record_session(kit(), &sample().saved), true)};
}

}  // namespace patina::fuzz

// The targets `save_rows` and `replay`: a save is refused, or gives a world that audits clean and
// can be played, and so does a recording. Both work beneath the checksums and the hashes.
#include <array>
#include <charconv>

#include <fmt/format.h>

#include "common/assert.hpp"
#include "server/content/files.hpp"
#include "server/game/npcs/mind.hpp"
#include "server/game/smart_objects/claims.hpp"
#include "server/game/walking/walking.hpp"
#include "server/persist/archive.hpp"
#include "server/replay/playback.hpp"
#include "server/replay/recorder.hpp"
#include "tests/fuzz/fields.hpp"
#include "tests/fuzz/harness.hpp"
#include "tests/fuzz/targets.hpp"

namespace patina::fuzz {
namespace {

enum class SaveStep : std::uint8_t {
  // Each of these replaces that piece of the sample's save.
  heading = 1,
  schema,
  orphans,
  row,      // At the place that its id gives.
  edit,     // The bytes seed one change to a row that leaves it well formed.
  history,  // A row of the ledger.
  damage,   // The save goes through a file, in which the bytes seed a change.
};

enum class ReplayStep : std::uint8_t {
  entry = 1,  // So a chunk is a run of these steps.
  bytes,      // Of the file, as they are. An input that starts with them gets no header.
  packs,      // The entries that hold the sample's packs,
  save,       // and its save.
};

// A world in which as many components as possible are in use.
struct Sample {
  SavedWorld saved;
  std::vector<SavedEntity> rows;
  std::vector<std::vector<std::pair<Key, Value>>> components;  // The zero of each field.
  Sources sources;
};

const Sample& sample() {
  static const Sample made = [] {
    Scenario game(kit());
    game.join("ada", {4.5, 4.5});
    game.join("gone", {7.5, 1.5}).client.leave();
    game.step(20);
    for (const char* line : {"player bob 2.5 3.6",
                             "player cy 6.5 1.5",
                             "player di 7.5 3.5",
                             "player ed 1.5 1.5",
                             "spawn guard 7.5 5.5",
                             "spawn prize 1.5 2",
                             "give cy bomb",
                             "give cy rounds",
                             "give di bag as bag",
                             "give bag banana",
                             "give ed mallet",
                             "set ada pouch.shot 9",
                             "set 4 Charge true",
                             "condition cy frozen on",
                             "input bob interact",
                             "input cy use",
                             "input ed interact",
                             "input di press drop",
                             "step",
                             "step",
                             "input di release drop",
                             "input ed press drop",
                             "input ada use",
                             "give bob pistol as gun",
                             "set gun loaded 0",
                             "input bob reload",
                             "step",
                             "set di health 0",
                             "input cy move 1 0",
                             "spawn door 6 2 as x",
                             "despawn x"}) {
      line == std::string_view("step") ? game.step() : void(game.ask(line));
    }
    Sample taken{save_of(game.simulation()), {}, {}, game.simulation().sources()};
    for (const std::string& row : taken.saved.entities)
      must(decode(row, taken.rows.emplace_back()));
    for (const Store* store : game.world().stores()) {
      std::vector<std::pair<Key, Value>> fields;
      for (const auto& [key, info] : game.world().keys().all()) {
        if (info.store == store) fields.emplace_back(key, info.zero);
      }
      if (!fields.empty()) taken.components.push_back(std::move(fields));
    }
    return taken;
  }();
  return made;
}

// Mutated bytes seldom make a row that decodes and says something new. This does.
class Editor {
 public:
  explicit Editor(std::string_view seed) : random_(mix(0, seed)) {}

  void edit(SavedWorld& saved) {
    std::string& bytes = saved.entities[random_.below(saved.entities.size())];
    SavedEntity row;
    if (!decode(bytes, row)) return;
    const SavedEntity& other = any(sample().rows);
    const std::uint64_t how = random_.below(16);
    if (how == 0 && row.id != the_world && other.id != the_world) {
      row.type = other.type;
    } else if (how < 8) {
      change_any(row.state);
    } else {
      for (const auto& [key, zero] : any(sample().components)) {
        if (how < 12) row.state.set(key, donated(key, zero));
        if (how >= 12) row.state.set(key, changed(donated(key, zero)));
      }
    }
    bytes = encode(row);
  }

 private:
  template <class Range>
  const typename Range::value_type& any(const Range& range) {
    return range[random_.below(range.size())];
  }

  Value donated(Key key, const Value& zero) {
    std::vector<Value> values;
    for (const SavedEntity& row : sample().rows) {
      if (const Value* value = row.state.find(key)) values.push_back(*value);
    }
    return values.empty() ? changed(zero) : any(values);
  }

  void change_any(Bundle& bundle) {
    if (bundle.empty()) return;
    const Bundle::Entry entry = any(bundle.entries());
    if (random_.chance(0.2)) return bundle.erase(entry.key);
    bundle.set(entry.key, changed(entry.value));
  }

  Value changed(Value value) {
    std::visit([this](auto& held) { change(held); }, value);
    return value;
  }

  void change(bool& flag) { flag = random_.chance(0.8); }
  void change(std::int64_t& whole) {
    constexpr std::array<std::int64_t, 9> edges{
        -1, 255, 65535, 1'000'000, INT32_MAX, INT32_MIN, INT64_C(1) << 40, INT64_MAX, INT64_MIN};
    whole = random_.chance(0.5) ? any(edges) : static_cast<std::int64_t>(random_.below(40));
  }
  void change(double& real) {
    constexpr std::array edges{0.0, -1.0, 1e-320, 1e-9, 9.0, 1e4, 1e12, -1e12, 1e308, -1e308};
    real = random_.chance(0.5) ? any(edges) : random_.between(0, 9);
  }
  void change(std::string& text) {
    text = any(std::array<std::string, 5>{"", "ada", "base:9mm", "\xFF", std::string(2000, 'x')});
  }
  void change(EntityId& id) { id = any(sample().rows).id; }
  void change(std::vector<Bundle>& list) {
    if (list.empty() || random_.chance(0.2)) {
      const Bundle element = list.empty() ? Bundle() : any(list);
      list.resize(random_.chance(0.5) ? 100 : list.size() + 1, element);
    }
    Bundle& element = list[random_.below(list.size())];
    if (random_.chance(0.7)) return change_any(element);
    // Zeros are left out, and the kinds of an element's fields are not known here.
    const Value zero = any(std::array{Value{std::int64_t{0}}, Value{EntityId{}}, Value{0.0}});
    element.set(static_cast<Key>(1 + random_.below(4)), changed(zero));
  }

  Random random_;
};

// A file that is read at all gives what was written.
void damage_file(const SavedWorld& saved, std::string_view seed) {
  TempFolder folder;
  WorldChanges all{saved.heading, saved.schema, saved.orphans};
  for (const std::string& row : saved.entities) all.entities.emplace_back(all.entities.size(), row);
  Archive archive(folder.path());
  must(archive.read());
  must(archive.commit(all, {}));

  std::string bytes = must(read_bytes(folder.path() / Archive::file_name));
  Random random(mix(0, seed));
  // SQLite's pages have their headers at the start, and their rows at the end.
  constexpr std::size_t page_bytes = 4096;
  for (const char byte : seed) {
    const std::size_t near_edge =
        random.below(bytes.size() / page_bytes) * page_bytes + bytes.size() - 600;
    bytes[(near_edge + random.below(700)) % bytes.size()] = byte;
  }
  folder.write(Archive::file_name, bytes);
  const auto read = Archive(folder.path()).read();
  if (!read) return;
  const SavedWorld& again = read->value();
  PATINA_ASSERT(again.heading == saved.heading && again.schema == saved.schema &&
                again.orphans == saved.orphans && again.entities == saved.entities);
}

template <class Decoded>
void require_round_trip(Result<Decoded> (*decode_piece)(std::string_view), std::string_view bytes) {
  const Result<Decoded> piece = decode_piece(bytes);
  if (piece) PATINA_ASSERT(encode(must(decode_piece(encode(*piece)))) == encode(*piece));
}

void play_in(Scenario& game) {
  require_clean_audit(game.world());
  // The key that the sample's first player had, as a Scenario's keys follow from its seed.
  Actor& ada = game.connect({.name = "ada"});
  const std::vector<EntityId> ids = game.world().entities().all();
  for (const EntityId id : ids) {
    if (game.world().has<Mind>(id) || game.world().has<OwnSlots>(id))
      game.ask(fmt::format("show {}", raw(id)));
  }
  game.step(4);
  ada.walk({1, 0});
  for (const char* button : {"use", "reload", "interact", "drop"}) {
    for (const EntityId id : ids) {
      if (game.world().has<Walker>(id)) game.ask(fmt::format("input {} {}", raw(id), button));
    }
    game.step(2);
  }
  for (const EntityId id : ids) game.ask(fmt::format("despawn {}", raw(id)));
  game.step();
}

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

void save_rows(std::string_view input) {
  SavedWorld saved = sample().saved;
  int edits_left = 32;
  for (const WireField& field : take_fields(input)) {
    switch (static_cast<SaveStep>(field.number)) {
      case SaveStep::heading:
        require_round_trip(decode_heading, saved.heading = field.bytes);
        break;
      case SaveStep::schema:
        require_round_trip(decode_schema, saved.schema = field.bytes);
        break;
      case SaveStep::orphans:
        require_round_trip(decode_orphans, saved.orphans = field.bytes);
        break;
      case SaveStep::row: {
        SavedEntity row;
        std::ignore = decode(field.bytes, row);
        if (index_of(row.id) >= saved.entities.size()) saved.entities.emplace_back();
        saved.entities[std::min<std::size_t>(index_of(row.id), saved.entities.size() - 1)] =
            field.bytes;
        break;
      }
      case SaveStep::edit:
        if (edits_left-- > 0) Editor(field.bytes).edit(saved);
        break;
      case SaveStep::history:
        return require_round_trip(decode_history, field.bytes);
      case SaveStep::damage:
        return damage_file(saved, field.bytes);
    }
  }
  ScenarioOptions options = kit();
  options.saved = &saved;
  if (const auto game = try_start(options)) play_in(*game);
}

Seeds save_rows_seeds() {
  const SavedWorld& saved = sample().saved;
  must(Simulation::create(sim_options(kit()), &saved));
  Seeds seeds(4);
  for (std::size_t edit = 0; edit < 32; ++edit)
    seeds[edit % seeds.size()] += step(SaveStep::edit, std::to_string(edit));
  std::string rows;
  for (const std::string& row : saved.entities) rows += step(SaveStep::row, row);

  // Without a type and a field, so that what has them is kept.
  SaveSchema schema = must(decode_schema(saved.schema));
  std::ranges::find(schema.types, "parts:bag", &SavedType::name)->name = "gone:bag";
  schema.keys.begin()->second.name = "gone";
  const EntityId vacant =
      std::ranges::find_if(sample().rows, [](const SavedEntity& row) { return !row.type; })->id;
  const NamedValues values{{"loaded", std::int64_t{1}}, {"place_holder", EntityId{4}}};
  const Orphans orphans{{vacant, {SavedType{"parts:pistol", values}, values}},
                        {EntityId{2}, {{}, values, values}}};
  seeds.insert(
      seeds.end(),
      {rows, step(SaveStep::heading, saved.heading), step(SaveStep::orphans, encode(orphans)),
       step(SaveStep::schema, encode(schema)), step(SaveStep::damage, "ab"),
       step(SaveStep::history,
            encode(History{"a", {{Tick{1}, LedgerAction::taken, 1, 2, 3, "b"}}}))});
  return seeds;
}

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

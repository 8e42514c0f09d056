// The target `save_rows`: a save is refused, or gives a world that audits clean and can be played.
// It works beneath the checksums.
#include "common/assert.hpp"
#include "server/content/files.hpp"
#include "server/persist/archive.hpp"
#include "tests/fuzz/fields.hpp"
#include "tests/fuzz/row_editor.hpp"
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

void edit_a_row(SavedWorld& saved, std::string_view seed) {
  RowEditor editor(seed, sample().rows);
  std::string& bytes = saved.entities[editor.pick(saved.entities.size())];
  SavedEntity row;
  if (!decode(bytes, row)) return;
  editor.edit(row);
  bytes = encode(row);
}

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
        if (edits_left-- > 0) edit_a_row(saved, field.bytes);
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

}  // namespace patina::fuzz

#include "server/sim/loaded_world.hpp"

#include <utility>

#include <fmt/ranges.h>

#include "server/content/packs.hpp"
#include "server/game/assets/model_files.hpp"
#include "server/game/chests/stashes.hpp"
#include "server/game/maps/map_spawns.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/players/players.hpp"
#include "server/game/smart_objects/smart_objects.hpp"
#include "server/game/space/space.hpp"
#include "server/script/mods.hpp"
#include "server/script/rounded_math.hpp"
#include "server/sim/console/commands.hpp"
#include "server/sim/features.hpp"
#include "server/sim/saving/loading.hpp"
#include "server/sim/saving/orphans.hpp"

namespace patina {

Result<> LoadedWorld::load(const SimOptions& options, const World* earlier) {
  prepare_rounded_math();
  const auto packs = find_packs(options.packs, options.shipped_packs);
  PATINA_TRY(packs);
  const std::uint64_t files = fingerprint(*packs);
  auto loaded = Content::load(*packs, content_sections());
  PATINA_TRY(loaded);
  content = std::move(*loaded);
  define_slot_type(*content);
  define_storage_types(*content);
  Setup setup(world, *content, options.threads);
  add_assets(setup, earlier);
  add_features(setup, options, reserved_commands());
  add_identity_properties(world);
  setup.catalog.title = content->game()["title"].label(game_lineage(*packs).back()->name);
  if (const Reader map = content->game()["map"])
    std::ignore = map.reference(content->directory("map"));
  update = &setup.update;
  PATINA_TRY(setup.finish());
  warnings = content->warnings();
  auto gathered = gather_sources(*packs, world);
  PATINA_TRY(gathered);
  if (fingerprint(*packs) != files) return fail("the packs changed while they were being read");
  sources = std::move(*gathered);
  return {};
}

Result<> LoadedWorld::begin(const SimOptions& options) {
  PATINA_TRY(load(options));
  const Reader own_map = content->game()["map"];
  if (options.map.empty() && !own_map) return fail("{}: is missing", own_map.where());
  const std::string map =
      options.map.empty() ? content->all("map")[*own_map.reference(content->directory("map"))].name
                          : options.map;
  PATINA_TRY(open_map(world, *content, map));
  ledger().open = options.keeps_ledger;
  PATINA_TRY(populate());
  return start_mods(world);
}

Result<> LoadedWorld::resume(const SimOptions& options, const SavedWorld& saved) {
  PATINA_TRY(load(options));
  auto loaded = load_world(world, *content, saved, sources.digest);
  PATINA_TRY(loaded);
  orphans = std::move(loaded->orphans);
  rows_are_stale = loaded->rows_are_stale;
  warn(loaded->warnings);
  warn(warnings_of(orphans));
  ledger().open = options.keeps_ledger;
  PATINA_TRY(populate());
  return start_mods(world);
}

void LoadedWorld::send_players_away() {
  for (const EntityId player : world.all_with<Identity>()) {
    if (!world.has<Away>(player)) leave(world, player);
  }
  world.settle();
}

void LoadedWorld::warn(const std::vector<std::string>& more) {
  warnings.insert(warnings.end(), more.begin(), more.end());
}

Result<> LoadedWorld::populate() {
  const SavedMap before = world.resource<SpawnRecord>().map;
  ledger().usual_maker = "the map";
  PATINA_TRY(spawn_map_entities(world));
  // The record is saved with the rows of what it lists as made, or a crash could double those.
  if (world.resource<SpawnRecord>().map != before) rows_are_stale = true;
  return {};
}

Result<> LoadedWorld::verdict_on_mods() const {
  std::vector<std::string> errors;
  for (const ModReport& mod : report_on_mods(world))
    errors.insert(errors.end(), mod.errors.begin(), mod.errors.end());
  if (errors.empty()) return {};
  return fail("{}", fmt::join(errors, "\n"));
}

}  // namespace patina

#include "server/sim/check.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "server/content/packs.hpp"
#include "server/game/maps/map_spawns.hpp"
#include "server/game/maps/maps.hpp"
#include "server/script/mods.hpp"
#include "server/sim/loaded_world.hpp"

namespace patina {
namespace {

std::string why_loaded(const Pack& pack, const std::vector<Pack>& packs) {
  std::vector<std::string> reasons;
  const bool is_the_game = &pack == game_lineage(packs).back();
  if (is_the_game) reasons.emplace_back("the game");
  if (pack.asked_for) reasons.emplace_back("asked for");
  for (const Pack& other : packs) {
    if (!is_the_game && std::ranges::count(other.needs, pack.name) > 0)
      reasons.push_back("required by " + other.name);
  }
  if (!pack.needs.empty()) reasons.push_back(fmt::format("after {}", fmt::join(pack.needs, ", ")));
  return fmt::format("{}", fmt::join(reasons, "; "));
}

}  // namespace

Result<std::string> check_game(const SimOptions& options) {
  LoadedWorld parts(options);
  PATINA_TRY(parts.begin(options));
  PATINA_TRY(parts.verdict_on_mods());
  const Content& content = *parts.content;
  for (const Definition& map : content.all("map")) {
    LoadedWorld trial(options);
    PATINA_TRY(trial.load(options, &parts.world));
    PATINA_TRY(open_map(trial.world, *trial.content, map.name));
    PATINA_TRY(spawn_map_entities(trial.world));
  }

  std::string report = "Packs, in the order in which they load:\n";
  for (const Pack& pack : content.packs()) {
    report += fmt::format("  {} ({}): {}\n", pack.name, pack.folder.string(),
                          why_loaded(pack, content.packs()));
  }
  for (const std::string& warning : content.warnings())
    report += fmt::format("Warning: {}\n", warning);
  const auto count = [&](const char* kind) { return content.all(kind).size(); };
  return report +
         fmt::format("No errors. Types: {}, conditions: {}, models: {}, maps: {}, mods: {}.",
                     count("type"), count("condition"), count("model"), count("map"),
                     report_on_mods(parts.world).size());
}

}  // namespace patina

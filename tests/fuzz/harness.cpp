#include "tests/fuzz/harness.hpp"

#include <algorithm>
#include <filesystem>
#include <typeinfo>

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "server/content/files.hpp"
#include "server/game/audits.hpp"
#include "server/sim/saving/capture.hpp"
#include "tests/fuzz/targets.hpp"

namespace patina::fuzz {

namespace fs = std::filesystem;

Seeds seeds_of(const Target& target) {
  Seeds seeds = target.make_seeds != nullptr ? target.make_seeds() : Seeds();
  std::error_code none_there;
  std::vector<fs::path> files(
      fs::directory_iterator(fs::path(PATINA_FUZZ_DIR) / "seeds" / target.name, none_there), {});
  std::ranges::sort(files);
  for (const fs::path& file : files) seeds.push_back(must(read_bytes(file)));
  return seeds;
}

ScenarioOptions bare() {
  // The budget lets a client load in one tick.
  return {.server = {.max_players = 3, .client_bytes_per_second = 1'000'000},
          .shipped_packs = PATINA_FUZZ_DIR "/packs"};
}

ScenarioOptions kit() {
  ScenarioOptions options = bare();
  options.packs = {PATINA_FUZZ_DIR "/seeds/content", "kit"};
  options.map = "kit:room";
  return options;
}

SimOptions sim_options(const ScenarioOptions& options) {
  spdlog::set_level(spdlog::level::critical);
  SimOptions same{options.packs, options.map};
  same.packs.insert(same.packs.begin(), "test");
  same.shipped_packs = options.shipped_packs;
  return same;
}

std::unique_ptr<Scenario> try_start(const ScenarioOptions& options) {
  try {
    return std::make_unique<Scenario>(options);
  } catch (const std::runtime_error& error) {
    // Any other class comes from the product, which should have returned an error.
    if (typeid(error) != typeid(std::runtime_error)) throw;
    return nullptr;
  }
}

SavedWorld save_of(Simulation& simulation) {
  return to_saved_world(simulation.capture(true).encode());
}

void require_clean_audit(const World& world) {
  if (const Faults faults = audit(world); !faults.empty())
    throw std::logic_error(fmt::format("{}", fmt::join(faults, "; ")));
}

void require_no_protocol_error(const Actor& actor) {
  const std::string& farewell = actor.client.farewell();
  if (farewell.find("bad message") != std::string::npos) throw std::logic_error(farewell);
}

void fidget(Scenario& game, Actor& actor) {
  actor.walk({1, 0.2});
  for (const Button button : {Button::use, Button::interact, Button::reload, Button::drop}) {
    actor.tap(button);
    game.step(2);
  }
  require_no_protocol_error(actor);
}

}  // namespace patina::fuzz

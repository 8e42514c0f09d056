#include "server/sim/simulation.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "server/content/packs.hpp"
#include "server/game/control/control.hpp"
#include "server/game/cues.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/players/players.hpp"
#include "server/script/mods.hpp"
#include "server/sim/console/commands.hpp"
#include "server/sim/features.hpp"
#include "server/sim/succession.hpp"

namespace patina {
namespace {

std::string why_loaded(const Pack& pack, const std::vector<Pack>& packs) {
  std::vector<std::string> reasons;
  if (pack.name == "base") reasons.emplace_back("always first");
  if (pack.asked_for) reasons.emplace_back("asked for");
  for (const Pack& other : packs) {
    if (pack.name != "base" && std::ranges::count(other.needs, pack.name) > 0)
      reasons.push_back("required by " + other.name);
  }
  if (!pack.needs.empty()) reasons.push_back(fmt::format("after {}", fmt::join(pack.needs, ", ")));
  return fmt::format("{}", fmt::join(reasons, "; "));
}

}  // namespace

struct Simulation::Parts {
  explicit Parts(const SimOptions& options) : world(options.rate, options.seed) {}

  // Everything but the map.
  Result<> load(const SimOptions& options) {
    const auto packs = find_packs(options.packs);
    PATINA_TRY(packs);
    auto loaded = Content::load(*packs, content_sections());
    PATINA_TRY(loaded);
    content = std::move(*loaded);
    for (const auto& [kind, name] :
         {std::pair{"type", "base:player"}, std::pair{"type", "base:slot"},
          std::pair{"condition", "base:rusty"}, std::pair{"projectile", "base:9mm"}}) {
      if (!content->directory(kind).has(name)) return fail("the packs do not define {}", name);
    }
    Setup setup(world, *content, options.threads);
    add_features(setup, options, reserved_commands());
    add_identity_properties(world);
    update = &setup.update;
    return setup.finish();
  }

  Result<> begin(const SimOptions& options) {
    PATINA_TRY(load(options));
    PATINA_TRY(open_map(world, *content, options.map));
    PATINA_TRY(furnish_map(world));
    start_mods(world);
    return {};
  }

  [[nodiscard]] Result<> verdict_on_mods() const {
    std::vector<std::string> errors;
    for (const ModReport& mod : report_on_mods(world))
      errors.insert(errors.end(), mod.errors.begin(), mod.errors.end());
    if (errors.empty()) return {};
    return fail("{}", fmt::join(errors, "\n"));
  }

  std::unique_ptr<Content> content;
  World world;
  Schedule* update = nullptr;
};

Simulation::Simulation(SimOptions options)
    : options_(std::move(options)), console_(std::make_unique<Console>()) {
  add_simulation_commands(*console_, *this, options_.manual_clock);
}

Simulation::~Simulation() = default;

Result<std::unique_ptr<Simulation>> Simulation::create(const SimOptions& options) {
  auto parts = std::make_unique<Parts>(options);
  PATINA_TRY(parts->begin(options));
  std::unique_ptr<Simulation> simulation(new Simulation(options));
  simulation->adopt(std::move(parts));
  return simulation;
}

void Simulation::adopt(std::unique_ptr<Parts> parts) {
  parts_ = std::move(parts);
  add_entity_commands(*console_, parts_->world, *parts_->content);
  add_field_commands(*console_, parts_->world);
  add_input_command(*console_, parts_->world);
  add_world_commands(*console_, parts_->world);
}

Result<> Simulation::reload() {
  auto parts = std::make_unique<Parts>(options_);
  PATINA_TRY(parts->load(options_));
  PATINA_TRY(take_over(parts->world, *parts->content, parts_->world));
  start_mods(parts->world);
  PATINA_TRY(parts->verdict_on_mods());
  adopt(std::move(parts));
  ++edition_;
  return {};
}

std::uint64_t Simulation::fingerprint_of_files() const {
  return fingerprint(parts_->content->packs());
}

Result<std::string> Simulation::check(const std::vector<std::string>& packs) {
  const SimOptions options{.packs = packs};
  Parts parts(options);
  PATINA_TRY(parts.begin(options));
  PATINA_TRY(parts.verdict_on_mods());
  const Content& content = *parts.content;
  for (const Definition& map : content.all("map")) {
    Parts trial(options);
    PATINA_TRY(trial.load(options));
    PATINA_TRY(open_map(trial.world, *trial.content, map.name));
    PATINA_TRY(furnish_map(trial.world));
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

std::vector<Result<EntityId>> Simulation::step(const TickInput& input) {
  World& world = parts_->world;
  for (const EntityId player : input.leaves) leave(world, player);
  world.settle();
  std::vector<Result<EntityId>> joined;
  joined.reserve(input.joins.size());
  for (const Join& player : input.joins)
    joined.push_back(join(world, player.name, player.identity));
  world.settle();

  std::vector<Intent>& intents = world.write_resource<Intents>().list;
  intents.clear();
  for (const auto& [player, intended] : input.inputs) intents.push_back({player, intended});
  parts_->update->run(world);
  world.end_tick();
  world.write_resource<Cues>().end_tick();
  return joined;
}

void Simulation::renew_mod_commands() {
  for (const std::string& name : std::exchange(mod_commands_, {})) console_->remove(name);
  for (auto& [usage, summary] : commands_of_mods(parts_->world)) {
    const std::string name = mod_commands_.emplace_back(usage.substr(0, usage.find(' ')));
    console_->add(std::move(usage), std::move(summary), [this, name](Words& words) {
      std::vector<std::string> texts;
      while (!words.empty()) texts.push_back(words.word("")->text);
      return run_mod_command(parts_->world, name, texts);
    });
  }
}

std::optional<Answer> Simulation::command(std::string_view line) {
  renew_mod_commands();
  std::optional<Answer> answer = console_->run(line);
  parts_->world.settle();
  return answer;
}

const std::vector<std::string>& Simulation::warnings() const { return parts_->content->warnings(); }

const World& Simulation::world() const { return parts_->world; }

TickRate Simulation::rate() const { return options_.rate; }

Console& Simulation::console() { return *console_; }

}  // namespace patina

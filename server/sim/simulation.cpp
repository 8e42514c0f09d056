#include "server/sim/simulation.hpp"

#include <fmt/format.h>

#include "server/content/packs.hpp"
#include "server/game/control/control.hpp"
#include "server/game/cues.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/players/players.hpp"
#include "server/sim/console/commands.hpp"
#include "server/sim/features.hpp"

namespace patina {

struct Simulation::Parts {
  explicit Parts(const SimOptions& options) : world(options.rate, options.seed) {}

  // Everything but the map.
  Result<> load(const SimOptions& options) {
    auto found = find_packs(options.packs);
    PATINA_TRY(found);
    packs = std::move(*found);
    auto loaded = Content::load(packs, content_sections());
    PATINA_TRY(loaded);
    content = std::move(*loaded);
    for (const auto& [kind, name] :
         {std::pair{"type", "base:player"}, std::pair{"type", "base:slot"},
          std::pair{"condition", "base:rusty"}, std::pair{"projectile", "base:9mm"}}) {
      if (!content->directory(kind).has(name)) return fail("the packs do not define {}", name);
    }
    Setup setup(world, *content, options.threads);
    add_features(setup, options);
    update = &setup.update;
    return setup.finish();
  }

  std::vector<Pack> packs;
  std::unique_ptr<Content> content;
  World world;
  Schedule* update = nullptr;
  Console console;
};

Simulation::Simulation(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Simulation::~Simulation() = default;

Result<std::unique_ptr<Simulation>> Simulation::create(const SimOptions& options) {
  std::unique_ptr<Simulation> simulation(new Simulation(std::make_unique<Parts>(options)));
  Parts& parts = *simulation->parts_;
  PATINA_TRY(parts.load(options));
  PATINA_TRY(open_map(parts.world, *parts.content, options.map));

  PATINA_TRY(furnish_map(parts.world));
  parts.world.settle();
  add_entity_commands(parts.console, parts.world, *parts.content);
  add_field_commands(parts.console, parts.world);
  add_input_command(parts.console, parts.world);
  add_world_commands(parts.console, parts.world);
  add_step_command(parts.console, *simulation, options.manual_clock);
  return simulation;
}

Result<std::string> Simulation::check(const std::vector<std::string>& packs) {
  const SimOptions options{.packs = packs};
  Parts parts(options);
  PATINA_TRY(parts.load(options));
  std::string report = "Packs, in the order in which they load:\n";
  for (const Pack& pack : parts.packs) {
    report += fmt::format("  {} ({})", pack.name, pack.folder.string());
    if (!pack.needs.empty()) report += fmt::format(", after {}", fmt::join(pack.needs, ", "));
    report += '\n';
  }
  for (const std::string& warning : parts.content->warnings())
    report += fmt::format("Warning: {}\n", warning);
  const auto count = [&](const char* kind) { return parts.content->all(kind).size(); };
  return report + fmt::format("No errors. Types: {}, conditions: {}, models: {}, maps: {}.",
                              count("type"), count("condition"), count("model"), count("map"));
}

std::vector<Result<EntityId>> Simulation::step(const TickInput& input) {
  World& world = parts_->world;
  for (const EntityId player : input.leaves) world.despawn(player);
  std::vector<Result<EntityId>> joined;
  joined.reserve(input.joins.size());
  for (const std::string& name : input.joins) joined.push_back(join(world, name));
  world.settle();

  std::vector<Intent>& intents = world.write_resource<Intents>().list;
  intents.clear();
  for (const auto& [player, intended] : input.inputs) intents.push_back({player, intended});
  parts_->update->run(world);
  world.end_tick();
  world.write_resource<Cues>().end_tick();
  return joined;
}

std::optional<Answer> Simulation::command(std::string_view line) {
  std::optional<Answer> answer = parts_->console.run(line);
  parts_->world.settle();
  return answer;
}

const std::vector<std::string>& Simulation::warnings() const { return parts_->content->warnings(); }

const World& Simulation::world() const { return parts_->world; }
TickRate Simulation::rate() const { return parts_->world.rate(); }
Console& Simulation::console() { return parts_->console; }

}  // namespace patina

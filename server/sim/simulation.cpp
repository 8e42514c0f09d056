#include "server/sim/simulation.hpp"

#include <numeric>
#include <utility>

#include "server/content/packs.hpp"
#include "server/game/chat/chat.hpp"
#include "server/game/control/control.hpp"
#include "server/game/control/replies.hpp"
#include "server/game/cues.hpp"
#include "server/game/ledger/ledger.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/players/players.hpp"
#include "server/script/mods.hpp"
#include "server/sim/check.hpp"
#include "server/sim/console/commands.hpp"
#include "server/sim/journeys/journeys.hpp"
#include "server/sim/loaded_world.hpp"
#include "server/sim/saving/capture.hpp"
#include "server/sim/saving/orphans.hpp"
#include "server/sim/saving/rebuilding.hpp"

namespace patina {

struct Simulation::Parts : LoadedWorld {
  using LoadedWorld::LoadedWorld;
};

Simulation::Simulation(SimOptions options)
    : options_(std::move(options)), console_(std::make_unique<Console>()) {
  add_simulation_commands(*console_, *this, options_.manual_clock);
}

Simulation::~Simulation() = default;

Result<std::unique_ptr<Simulation>> Simulation::create(SimOptions options,
                                                       const SavedWorld* saved) {
  auto simulation = build(std::move(options), saved);
  if (simulation && saved != nullptr) (*simulation)->parts_->send_players_away();
  return simulation;
}

Result<std::unique_ptr<Simulation>> Simulation::from_snapshot(SimOptions options,
                                                              const SavedWorld& snapshot) {
  return build(std::move(options), &snapshot);
}

Result<std::unique_ptr<Simulation>> Simulation::build(SimOptions options, const SavedWorld* saved) {
  if (saved != nullptr) {
    const auto heading = decode_heading(saved->heading);
    if (!heading) return fail("the save is damaged: {}", heading.error());
    options.map = heading->map;
    options.seed = heading->seed;
    options.rate = heading->rate;
  }
  auto parts = std::make_unique<Parts>(options);
  PATINA_TRY(saved != nullptr ? parts->resume(options, *saved) : parts->begin(options));
  if (options.map.empty()) options.map = parts->world.resource<OpenMap>().name;
  std::unique_ptr<Simulation> simulation(new Simulation(std::move(options)));
  simulation->adopt(std::move(parts));
  return simulation;
}

void Simulation::adopt(std::unique_ptr<Parts> parts) {
  parts_ = std::move(parts);
  add_character_commands(*console_, parts_->world);
  add_entity_commands(*console_, parts_->world, *parts_->content);
  add_field_commands(*console_, parts_->world);
  add_input_command(*console_, parts_->world);
  add_request_command(*console_, parts_->world);
  add_world_commands(*console_, parts_->world);
}

Result<> Simulation::reload(const std::vector<std::string>& packs) {
  SimOptions options = options_;
  options.packs = packs;
  auto parts = std::make_unique<Parts>(options);
  PATINA_TRY(parts->load(options, &parts_->world));
  parts->orphans = parts_->orphans;
  parts->world.write_resource<Membership>() = parts_->world.resource<Membership>();
  const auto warnings = take_over(parts->world, *parts->content, parts_->world, parts->orphans);
  PATINA_TRY(warnings);
  parts->warn(*warnings);
  parts->warn(warnings_of(parts->orphans));
  parts->ledger().open = options.keeps_ledger;
  parts->ledger().waiting = parts_->ledger().waiting;
  parts->world.write_resource<Outbox>().fresh = parts_->world.resource<Outbox>().fresh;
  PATINA_TRY(parts->populate());
  PATINA_TRY(start_mods(parts->world));
  PATINA_TRY(parts->verdict_on_mods());
  options_ = std::move(options);
  adopt(std::move(parts));
  ++edition_;
  if (onlooker_.reloaded) onlooker_.reloaded();
  return {};
}

const Sources& Simulation::sources() const { return parts_->sources; }

Capture Simulation::capture(bool entities) {
  std::vector<std::uint32_t> places;
  if (entities) places = parts_->world.take_unsaved();
  const bool everything = entities && std::exchange(parts_->rows_are_stale, false);
  Capture capture = everything ? snapshot(false) : Capture(parts_->world, std::move(places), false);
  if (entities && std::exchange(parts_->orphans_are_stale, false))
    capture.orphans = parts_->orphans;
  capture.ledger = std::exchange(parts_->ledger().waiting, {});
  return capture;
}

Capture Simulation::snapshot(bool with_transient) const {
  std::vector<std::uint32_t> places(world().entities().indexes());
  std::iota(places.begin(), places.end(), 0);
  Capture capture(world(), std::move(places), with_transient);
  capture.schema = schema_of(world(), parts_->sources.digest);
  capture.orphans = parts_->orphans;
  return capture;
}

std::uint64_t Simulation::fingerprint_of_files() const {
  return fingerprint(parts_->content->packs());
}

Result<std::string> Simulation::check(const std::vector<std::string>& packs) {
  return check_game({.packs = packs});
}

std::vector<Result<EntityId>> Simulation::step(const TickInput& input) {
  World& world = parts_->world;
  parts_->ledger().usual_maker = Ledger().usual_maker;
  for (const EntityId player : input.leaves) disconnect(world, player);
  world.settle();
  std::vector<Result<EntityId>> joined;
  joined.reserve(input.joins.size());
  for (const Join& player : input.joins)
    joined.push_back(join(world, player.name, player.identity));
  world.settle();

  std::vector<Intent>& intents = world.write_resource<Intents>().list;
  intents.clear();
  for (const auto& [player, intended] : input.inputs) intents.push_back({player, intended});
  world.write_resource<Intents>().requests = input.requests;
  world.write_resource<Replies>().list.clear();
  parts_->update->run(world);
  send_off_those_leaving(*parts_);
  world.end_tick();
  world.write_resource<Cues>().end_tick();
  world.write_resource<Outbox>().end_tick();
  if (onlooker_.stepped) onlooker_.stepped(input);
  return joined;
}

void Simulation::renew_mod_commands() {
  console_->clear_overrides();
  for (auto& [usage, summary] : commands_of_mods(parts_->world)) {
    const std::string name = usage.substr(0, usage.find(' '));
    console_->add_override(std::move(usage), std::move(summary), [this, name](Words& words) {
      std::vector<std::string> texts;
      while (!words.empty()) texts.push_back(words.word("")->text);
      return run_mod_command(parts_->world, name, texts);
    });
  }
}

PendingAnswer Simulation::start_command(std::string_view line) {
  renew_mod_commands();
  parts_->ledger().usual_maker = "the console";
  Console::Reply reply = console_->run(line);
  parts_->world.settle();
  if (reply.is_input && onlooker_.commanded) onlooker_.commanded(line);
  return std::move(reply.answer);
}

std::optional<Answer> Simulation::command(std::string_view line) {
  const PendingAnswer answer = start_command(line);
  return answer ? answer(true) : std::nullopt;
}

void Simulation::apply(const ClusterInput& input) {
  apply_cluster_input(*parts_, input);
  if (onlooker_.applied) onlooker_.applied(input);
}

std::vector<Journey> Simulation::checkpoint() const { return pack_checkpoint(*parts_); }

const std::vector<std::string>& Simulation::warnings() const { return parts_->warnings; }

const World& Simulation::world() const { return parts_->world; }

TickRate Simulation::rate() const { return options_.rate; }

Console& Simulation::console() { return *console_; }

}  // namespace patina

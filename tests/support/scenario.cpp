#include "tests/support/scenario.hpp"

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "server/game/audits.hpp"
#include "server/game/setup.hpp"
#include "server/script/mods.hpp"
#include "tests/process_kit/temp_folder.hpp"
#include "tests/support/expected_view.hpp"

namespace patina {
namespace {

void write_pack(TempFolder& folder, std::string_view content, const Files& files) {
  folder.write("pack.toml", "name = \"own\"\nrequires = [\"test\"]\n");
  folder.write("own.toml", content);
  for (const auto& [name, bytes] : files) folder.write(name, bytes);
}

std::string without_folder(std::string text, const TempFolder& pack) {
  const std::string folder = pack.path().string() + "/";
  for (auto at = text.find(folder); at != std::string::npos; at = text.find(folder))
    text.erase(at, folder.size());
  return text;
}

}  // namespace

Scenario::Scenario(ScenarioOptions options)
    : options_(std::move(options)), network_(options_.seed), keys_(seeded_keys(options_.seed)) {
  spdlog::set_level(spdlog::level::critical);
  write_pack(pack_, options_.content, options_.files);
  if (!options_.script.empty()) edit("main.lua", options_.script);
  const auto feature = [this](Setup& setup) {
    if (options_.feature) options_.feature(setup);
  };
  options_.packs.insert(options_.packs.begin(), pack_.path());
  auto simulation = Simulation::create({.packs = options_.packs,
                                        .map = options_.map,
                                        .seed = options_.seed,
                                        .rate = options_.rate,
                                        .threads = options_.threads,
                                        .shipped_packs = options_.shipped_packs,
                                        .features = {feature}},
                                       options_.saved);
  if (!simulation) throw std::runtime_error(simulation.error());
  simulation_ = std::move(*simulation);
  auto admission = Admission::open(options_.admission);
  if (!admission) throw std::runtime_error(admission.error());
  server_ = std::make_unique<Server>(
      *simulation_, network_.server(), options_.server,
      AuthConfig{keys_(), [this] { return keys_(); }, std::move(*admission)});
}

std::string Scenario::value(std::string_view command) {
  const Answer answer = ask(command);
  if (!answer.ok) throw std::runtime_error(fmt::format("{}: {}", command, answer.json));
  const auto json = nlohmann::json::parse(answer.json).at("value");
  return json.is_string() ? json.get<std::string>() : json.dump();
}

std::string Scenario::play(std::string commands) {
  std::ranges::replace(commands, ';', '\n');
  std::istringstream lines(commands);
  std::string last;
  for (std::string line; std::getline(lines >> std::ws, line);) {
    if (line.starts_with("step ")) {
      step(std::stoi(line.substr(line.find(' '))));
    } else {
      last = value(line);
      value("audit");
    }
  }
  return last;
}

std::string Scenario::shown(EntityId id) { return value(fmt::format("show {}", raw(id))); }

std::string Scenario::error(std::string_view command) {
  const Answer answer = ask(command);
  if (answer.ok) throw std::runtime_error(fmt::format("{} did not fail", command));
  return nlohmann::json::parse(answer.json).at("error");
}

EntityId Scenario::spawn(std::string_view type, Vec2 at, int floor) {
  return EntityId{std::stoull(value(fmt::format("spawn {} {} {} {}", type, at.x, at.y, floor)))};
}

EntityId Scenario::give(EntityId holder, std::string_view type) {
  return EntityId{std::stoull(value(fmt::format("give {} {}", raw(holder), type)))};
}

void Scenario::despawn(EntityId id) { value(fmt::format("despawn {}", raw(id))); }

void Scenario::teleport(EntityId id, Vec2 to, int floor) {
  value(fmt::format("teleport {} {} {} {}", raw(id), to.x, to.y, floor));
}

void Scenario::set(EntityId id, std::string_view field, double number) {
  value(fmt::format("set {} {} {}", raw(id), field, number));
}

void Scenario::condition(EntityId id, std::string_view name, bool on) {
  value(fmt::format("condition {} {} {}", raw(id), name, on ? "on" : "off"));
}

std::string Scenario::text(EntityId id, std::string_view field) {
  return value(fmt::format("get {} {}", raw(id), field));
}

EntityId Scenario::holder(EntityId id) {
  const std::string holder = text(id, "holder");
  return holder == "null" ? EntityId::none : EntityId{std::stoull(holder)};
}

int Scenario::count(std::string_view type) {
  return std::stoi(value(fmt::format("count {}", type)));
}

std::string Scenario::script_messages() {
  std::string messages;
  for (const ModReport& mod : report_on_mods(world())) {
    for (const auto* lines : {&mod.errors, &mod.warnings}) {
      for (const std::string& line : *lines) messages += line + "\n";
    }
  }
  return without_folder(messages, pack_);
}

Actor& Scenario::connect(Hello hello, Assets* assets) {
  return connect_as(keys_(), std::move(hello), assets);
}

Actor& Scenario::connect_as(const KeyPair& key, Hello hello, Assets* assets,
                            std::uint16_t version) {
  return actors_.emplace_back(network_.connect(options_.link),
                              SecureClient::Options{version, key, keys_()}, std::move(hello),
                              assets);
}

void Scenario::finish_joining(const Actor& actor) {
  run_until([&] { return actor.client.state() == Client::State::playing || actor.ended(); });
}

Actor& Scenario::rejoin(const Actor& earlier, Hello hello) {
  Actor& actor = connect_as(earlier.key, std::move(hello));
  finish_joining(actor);
  return actor;
}

Actor& Scenario::join(const std::string& name, Vec2 at, int floor) {
  Actor& actor = connect({name, options_.admission.password});
  finish_joining(actor);
  if (actor.ended()) throw std::runtime_error(name + " was told: " + actor.client.farewell());
  teleport(actor, at, floor);
  return actor;
}

void Scenario::step(Ticks ticks) {
  for (; ticks > 0; --ticks) {
    now_ = simulation_->rate().time(++ticks_);
    network_.set_time(now_);
    for (Actor& actor : actors_) actor.update(now_);
    server_->tick(now_);
    for (Actor& actor : actors_) actor.update(now_);
    if (!options_.audits) continue;
    if (const Faults faults = audit(world()); !faults.empty()) {
      throw std::runtime_error(fmt::format("tick {}: {}", ticks_, fmt::join(faults, "; ")));
    }
  }
}

Ticks Scenario::run_until(const std::function<bool()>& condition) {
  Ticks ticks = 0;
  for (; !condition(); ++ticks) {
    if (ticks > simulation_->rate().ticks(60)) throw std::runtime_error("the condition never held");
    step();
  }
  return ticks;
}

bool Scenario::in_sync(const Actor& actor) const {
  const ViewSummary truth = expected_view(simulation_->world(), actor);
  const Mirror& mirror = actor.client.mirror();
  return truth.entities == mirror.entities().size() && truth.digest == mirror.digest();
}

std::string content_errors(std::string_view content, const Files& files) {
  TempFolder pack;
  write_pack(pack, content, files);
  const auto report = Simulation::check({pack.path()});
  return without_folder(report ? "" : report.error(), pack);
}

}  // namespace patina

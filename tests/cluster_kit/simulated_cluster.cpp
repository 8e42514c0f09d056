#include "tests/cluster_kit/simulated_cluster.hpp"

#include <nlohmann/json.hpp>

#include "server/ecs/world.hpp"
#include "server/replay/playback.hpp"

namespace patina {

namespace fs = std::filesystem;

SimulatedWorld::SimulatedWorld(WorldPlan world_plan, SimulatedDatabase& database,
                               std::uint64_t seed)
    : plan(std::move(world_plan)),
      database_(database),
      random_(seed),
      key_(KeyPair::from_seed(seed)),
      network_(std::make_shared<LossyNetwork>(seed)) {
  if (plan.cluster.address.empty()) plan.cluster.address = plan.cluster.world;
  plan.sim.keeps_ledger = true;
}

Result<bool> SimulatedWorld::start() {
  Result<bool> is_open = open();
  if (!is_open.value_or(false)) life_.reset();
  return is_open;
}

Result<bool> SimulatedWorld::open() {
  constexpr auto by_hand = WorkerThread::Pace::by_hand;
  ServerLife& life = life_.emplace();
  if (plan.cluster.is_transient) key_ = KeyPair::from_seed(random_.next());
  life.archive = std::make_unique<Archive>(plan.cluster.is_transient ? fs::path() : data_.path(),
                                           ArchiveOptions{plan.file_system});
  const auto saved = life.archive->read();
  PATINA_TRY(saved);
  const SavedWorld* from = *saved ? &**saved : nullptr;
  auto created = Simulation::create(plan.sim, from);
  PATINA_TRY(created);
  life.simulation = std::move(*created);
  if (plan.records) {
    fs::remove(recordings_.path() / "replay");
    life.recorder =
        std::move(*Recorder::start(recordings_.path() / "replay", *life.simulation, from, {}));
  }
  life.saver = std::make_unique<Saver>(*life.simulation, *life.archive, by_hand);
  network_ = std::make_shared<LossyNetwork>(random_.next());
  life.server = std::make_unique<Server>(
      *life.simulation, network_->server(), ServerOptions{},
      AuthConfig{key_, seeded_keys(random_.next()), Admission::open({plan.password}).value()});
  life.link = std::make_unique<ClusterLink>(*life.simulation, *life.saver, *life.server,
                                            plan.cluster, database_.connect(line), by_hand);
  return life.link->open();
}

Result<> SimulatedWorld::stop() {
  life_->server->shut_down("the server is shutting down");
  life_->link->close();
  Result<> saved = life_->saver->save();
  life_.reset();
  return saved;
}

Result<> SimulatedWorld::tick(Time now) {
  network_->set_time(now);
  if (!life_ || is_paused) return {};
  if (!has_slow_disk) life_->saver->worker().catch_up();
  if (!has_slow_line) life_->link->worker().catch_up();
  life_->server->tick(now);
  if (Result<> kept = life_->link->keep_up(now); !kept) {
    life_->server->shut_down("the server is shutting down");
    life_.reset();
    return kept;
  }
  life_->saver->keep_up(now);
  return {};
}

void SimulatedWorld::restore(const fs::path& folder) {
  for (const auto& file : fs::directory_iterator(data_.path())) fs::remove_all(file);
  fs::copy(folder, data_.path());
}

Result<Ticks> SimulatedWorld::replay() {
  PATINA_TRY(life_->recorder->finish());
  life_->recorder.reset();
  const auto playback = Playback::open(recordings_.path() / "replay", plan.sim);
  PATINA_TRY(playback);
  PATINA_TRY((*playback)->run());
  if ((*playback)->simulation().world().resource<Membership>() != membership())
    return fail("the replay ends with other journeys");
  return (*playback)->ticks();
}

std::string SimulatedWorld::value(std::string_view command) {
  const Answer answer = simulation().command(command).value();
  if (!answer.ok) throw std::runtime_error(fmt::format("{}: {}", command, answer.json));
  const auto json = nlohmann::json::parse(answer.json).at("value");
  return json.is_string() ? json.get<std::string>() : json.dump();
}

std::string SimulatedWorld::error(std::string_view command) {
  const Answer answer = simulation().command(command).value();
  if (answer.ok) throw std::runtime_error(fmt::format("{} did not fail", command));
  return nlohmann::json::parse(answer.json).at("error");
}

const Membership& SimulatedWorld::membership() const { return world().resource<Membership>(); }

// The network of a server that has ended lasts as long as its clients' transports.
std::shared_ptr<Transport> SimulatedWorld::dial(const Link& link) {
  const auto both =
      std::make_shared<std::pair<std::shared_ptr<LossyNetwork>, std::shared_ptr<Transport>>>(
          network_, network_->dial(link));
  return {both, both->second.get()};
}

SimulatedCluster::SimulatedCluster(std::uint64_t seed) : random_(mix(seed, "cluster")) {}

SimulatedWorld& SimulatedCluster::add(WorldPlan plan) {
  return worlds.emplace_back(std::move(plan), database, random_.next());
}

Connection& SimulatedCluster::connect(SimulatedWorld& entry, const Hello& hello,
                                      const KeyPair& key) {
  const auto follow = [this](const Redirect& to) -> Result<std::shared_ptr<Transport>> {
    for (SimulatedWorld& world : worlds) {
      if (world.plan.cluster.address == to.address) return world.dial(link);
    }
    return fail("nothing is at {}", to.address);
  };
  return *clients_.emplace_back(Connection::open([this, &entry] { return entry.dial(link); },
                                                 {.hello = hello,
                                                  .key = key,
                                                  .reconnect = Reconnect::always,
                                                  .ephemerals = seeded_keys(random_.next()),
                                                  .follow = follow})
                                    .value());
}

void SimulatedCluster::drop(const Connection& client) {
  std::erase_if(clients_, [&](const auto& own) { return own.get() == &client; });
}

std::vector<std::pair<SimulatedWorld*, std::string>> SimulatedCluster::step() {
  ++ticks_;
  database.now += TickRate().time(1);
  for (const auto& client : clients_) {
    client->update(now());
    client->client().take_cues();
  }
  std::vector<std::pair<SimulatedWorld*, std::string>> stopped;
  for (SimulatedWorld& world : worlds) {
    if (const Result<> ran = world.tick(now()); !ran) stopped.emplace_back(&world, ran.error());
  }
  return stopped;
}

}  // namespace patina

#include "tests/faults/cluster_trial.hpp"

#include <deque>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "server/game/audits.hpp"
#include "server/game/players/players.hpp"
#include "server/game/travel/travel.hpp"
#include "tests/cluster_kit/travel_pack.hpp"
#include "tests/faults/cluster_goods.hpp"
#include "tests/faults/disk.hpp"

namespace patina {
namespace {

constexpr std::array world_names{"camp", "town", "ruin"};
constexpr int lease_seconds = 4;
constexpr Ticks ticks_between_recoveries = 2500;
constexpr Ticks longest_recovery = 3000;

// One machine, and the faults that it is under: each lasts until that tick.
struct Machine {
  Machine(SimulatedWorld& simulated, std::uint64_t seed, const char* name)
      : disk(seed, name), world(simulated) {}

  Disk disk;
  SimulatedWorld& world;
  TempFolder backups;
  std::uint64_t backup_count = 0;
  Ticks down_until = 0;
  Ticks paused_until = 0;
  Ticks cut_until = 0;
  Ticks sick_until = 0;
};

class ClusterTrial {
 public:
  ClusterTrial(const TrialOptions& options, Tally& tally)
      : options_(options),
        tally_(tally),
        random_(mix(options.seed, "trial")),
        cluster_(options.seed) {
    write_travel_pack(pack_);
    for (const char* name : world_names) {
      const bool is_transient = name == world_names.back();
      SimulatedWorld& world = cluster_.add(
          {.cluster = {.world = name, .is_transient = is_transient, .lease_seconds = lease_seconds},
           .sim = {.packs = {pack_.path()}, .map = "empty", .seed = random_.next()},
           .file_system = is_transient ? "" : name,
           .records = options.replays});
      machines_.emplace_back(world, random_.next(), name);
    }
    if (options.plant == Plant::stale_checkpoint) plant_stale_checkpoint();
  }
  ClusterTrial(const ClusterTrial&) = delete;
  ClusterTrial& operator=(const ClusterTrial&) = delete;
  // Their files are on the machines' disks.
  ~ClusterTrial() {
    for (Machine& machine : machines_) machine.world.crash();
  }

  Result<> run() {
    PATINA_TRY(populate());
    while (ticks_ < options_.ticks) {
      for (Ticks left = std::min(ticks_between_recoveries, options_.ticks - ticks_); left > 0;
           --left) {
        play();
        for (Machine& machine : machines_) PATINA_TRY(strike(machine));
        PATINA_TRY(tick());
      }
      PATINA_TRY(recover());
    }
    for (Machine& machine : machines_) PATINA_TRY(crash(machine));
    const SqlRow journeys =
        cluster_.database
            .run(
                "SELECT count(*), count(CASE WHEN refusal LIKE '%ended' THEN 1 END), "
                "count(CASE WHEN refusal LIKE '%time' THEN 1 END) FROM patina_journeys")
            .at(0);
    tally_.events["a journey"] += journeys.number(0);
    tally_.events["a guest sent home"] += journeys.number(1);
    tally_.events["a journey turned back"] += journeys.number(2);
    return {};
  }

  [[nodiscard]] Ticks ticks() const { return ticks_; }

 private:
  void plant_stale_checkpoint() {
    cluster_.database.allows = [has_posted = false](std::string_view statement) mutable {
      has_posted = statement != "BEGIN" &&
                   (has_posted || statement.starts_with("INSERT INTO patina_journeys"));
      return !has_posted || statement.find("patina_guests") == std::string_view::npos;
    };
  }

  void connect(std::size_t number) {
    if (clients_[number] != nullptr) cluster_.drop(*clients_[number]);
    SimulatedWorld& entry = machines_[random_.below(2)].world;
    clients_[number] =
        &cluster_.connect(entry, {"visitor"}, KeyPair::from_seed(mix(options_.seed, number)));
  }

  Result<> populate() {
    clients_.resize(options_.clients);
    PATINA_TRY(tick());
    for (std::size_t number = 0; number < clients_.size(); ++number) connect(number);
    PATINA_TRY(await("a client cannot join", [this] { return are_all_playing(); }));
    std::size_t number = 0;
    for (Machine& machine : machines_) {
      for (const EntityId player : machine.world.world().all_with<Identity>())
        give_goods(machine.world, player, number++);
      PATINA_TRY(machine.world.saver().save());
    }
    return {};
  }

  bool happens(const char* event, double once_in_ticks) {
    if (!random_.chance(1 / once_in_ticks)) return false;
    ++tally_.events[event];
    return true;
  }

  // Half are over at once, and the rest may outlast a lease.
  Ticks end_of_fault() {
    return ticks_ + 1 + static_cast<Ticks>(random_.below(random_.chance(0.5) ? 10 : 400));
  }

  void play() {
    if (happens("a database outage", 3000)) outage_until_ = end_of_fault();
    if (happens("a client's crash", 400)) connect(random_.below(clients_.size()));
    cluster_.link = {.loss = random_.between(0, 0.1),
                     .delay = std::chrono::milliseconds{random_.below(60)}};
    SimulatedWorld& world = machines_[random_.below(machines_.size())].world;
    if (!world.is_running() || world.is_paused) return;
    if (world.plan.cluster.is_transient || random_.chance(1.0 / 4)) shuffle_goods(world, random_);
    if (random_.chance(1.0 / 5000)) world.value("reload");
    const std::vector<EntityId> characters = world.world().all_with<Identity>();
    if (characters.empty() || !random_.chance(1.0 / 10)) return;
    const std::array destinations{"camp", "town", "ruin", "home"};
    const std::string_view destination = destinations[random_.below(destinations.size())];
    const auto anyone = [&] { return raw(characters[random_.below(characters.size())]); };
    std::string command = fmt::format("travel {} {}", anyone(), destination);
    for (int left = destination == "ruin" ? 4 : random_.chance(0.3) ? 1 : 0; left > 0; --left)
      command += fmt::format(" {}", anyone());
    world.simulation().command(command);
  }

  Result<> crash(Machine& machine) {
    SimulatedWorld& world = machine.world;
    if (!world.is_running()) return {};
    if (options_.replays) {
      const auto replayed = world.replay();
      PATINA_TRY(replayed);
      tally_.replayed_ticks += static_cast<std::uint64_t>(*replayed);
    }
    if (!machine.disk.has_failed()) machine.disk.fail_after(random_.below(16));
    if (random_.chance(0.7)) world.saver().worker().catch_up();
    if (random_.chance(0.5)) world.link().worker().catch_up();
    machine.disk.fail_after(0);
    world.crash();
    if (random_.chance(0.5)) machine.disk.lose_power();
    machine.disk.mend();
    machine.down_until = end_of_fault();
    return {};
  }

  Result<> strike(Machine& machine) {
    SimulatedWorld& world = machine.world;
    if (!world.is_running()) return {};
    if (happens("a pause", world.plan.cluster.is_transient ? 800 : 4000))
      machine.paused_until = end_of_fault();
    if (happens("a cut link", 4000)) machine.cut_until = end_of_fault();
    if (happens("a broken transaction", 200)) world.line.breaks_after = random_.below(16);
    if (!world.membership().outbox.empty() &&
        happens("a crash during a departure", world.plan.cluster.is_transient ? 25 : 400)) {
      return crash(machine);
    }
    if (world.plan.cluster.is_transient) {
      if (happens("a transient world's stop", 900)) return world.stop();
      return happens("a transient world's death", 900) ? crash(machine) : Result<>();
    }
    if (happens("a failing disk", 3000)) {
      machine.disk.fail_after(random_.below(40));
      machine.sick_until = end_of_fault();
    }
    if (ticks_ >= machine.sick_until && happens("a backup", 3000))
      PATINA_TRY(world.back_up(machine.backups.path() / std::to_string(machine.backup_count++)));
    if (machine.backup_count > 0 && happens("a restored backup", 8000)) {
      PATINA_TRY(crash(machine));
      // Those that are newer are of a history that now ends.
      const std::uint64_t count = 1 + random_.below(machine.backup_count);
      for (; machine.backup_count > count; --machine.backup_count)
        std::filesystem::remove_all(machine.backups.path() /
                                    std::to_string(machine.backup_count - 1));
      world.restore(machine.backups.path() / std::to_string(count - 1));
      machine.disk.forget_unsynced();
    }
    return happens("a crash", 2500) ? crash(machine) : Result<>();
  }

  Result<> tick() {
    ++ticks_;
    ++tally_.ticks;
    cluster_.database.is_down = ticks_ < outage_until_;
    for (Machine& machine : machines_) {
      SimulatedWorld& world = machine.world;
      world.is_paused = ticks_ < machine.paused_until;
      world.line.is_cut = ticks_ < machine.cut_until;
      world.has_slow_disk = random_.chance(0.4);
      world.has_slow_line = random_.chance(0.4);
      if (ticks_ >= machine.sick_until) machine.disk.mend();
      const bool can_start = ticks_ >= std::max({machine.down_until, machine.cut_until,
                                                 machine.sick_until, outage_until_});
      if (!world.is_running() && can_start) PATINA_TRY(world.start());
    }
    for (const auto& [world, reason] : cluster_.step()) {
      if (!world->plan.cluster.is_transient) return fail("a lasting world has stopped: {}", reason);
      ++tally_.events["a fenced world"];
    }
    for (const World* world : running_worlds(false)) {
      if (const Faults faults = audit(*world); !faults.empty())
        return fail("{}", fmt::join(faults, "; "));
    }
    return check_none_twice(running_worlds(true));
  }

  // A transient world that has been fenced shows its guests until it finds that out.
  [[nodiscard]] std::vector<const World*> running_worlds(bool only_lasting) const {
    std::vector<const World*> worlds;
    for (const SimulatedWorld& world : cluster_.worlds) {
      if (world.is_running() && !(only_lasting && world.plan.cluster.is_transient))
        worlds.push_back(&world.world());
    }
    return worlds;
  }

  [[nodiscard]] bool are_all_playing() const {
    return std::ranges::all_of(clients_, [](const Connection* client) {
      return client->client().state() == Client::State::playing &&
             client->client().silence() < std::chrono::seconds{1};
    });
  }

  // Every journey has ended, and so has every transient world but the one that runs.
  bool is_settled() {
    const auto is_idle = [this](SimulatedWorld& world) {
      return world.is_running() && world.membership().outbox.empty() &&
             world.world().store_of<Leaving>().ids().empty() &&
             !cluster_.database
                  .run("SELECT 1 FROM patina_worlds WHERE name = $1 AND arrivals = $2",
                       {world.membership().enrolment.world, world.membership().arrived.number})
                  .empty();
    };
    return std::ranges::all_of(cluster_.worlds, is_idle) &&
           cluster_.database.run("SELECT 1 FROM patina_worlds").size() == machines_.size() &&
           cluster_.database.run("SELECT 1 FROM patina_journeys WHERE arrival = 0").empty();
  }

  Result<> await(std::string_view otherwise, const std::function<bool()>& holds) {
    for (Ticks waited = 0; !holds(); ++waited) {
      if (waited == longest_recovery) return fail("after recovering, {}", otherwise);
      PATINA_TRY(tick());
    }
    return {};
  }

  Result<> recover() {
    outage_until_ = 0;
    for (Machine& machine : machines_) {
      machine.down_until = machine.paused_until = machine.cut_until = machine.sick_until = 0;
      machine.world.line.breaks_after.reset();
    }
    PATINA_TRY(await("a journey never ends", [this] { return is_settled(); }));
    PATINA_TRY(check_all_there(running_worlds(false), clients_.size()));
    PATINA_TRY(await("a client cannot join", [this] { return are_all_playing(); }));

    const PendingAnswer pending = machines_[0].world.simulation().start_command("cluster audit");
    std::optional<Answer> answer;
    PATINA_TRY(
        await("the audit never ends", [&] { return (answer = pending(false)).has_value(); }));
    const auto nails = nlohmann::json::parse(answer->json)
                           .value("/value/totals/own:nail"_json_pointer, std::size_t{0});
    if (nails != nails_per_player * clients_.size())
      return fail("the cluster's audit says {}", answer->json);
    ++tally_.healings;
    return {};
  }

  TrialOptions options_;
  Tally& tally_;
  Random random_;
  TempFolder pack_;
  SimulatedCluster cluster_;
  std::deque<Machine> machines_;
  std::vector<Connection*> clients_;
  Ticks ticks_ = 0;
  Ticks outage_until_ = 0;
};

}  // namespace

Result<> run_cluster_trial(const TrialOptions& options, Tally& tally) {
  ClusterTrial trial(options, tally);
  return trial.run().map_error([&](const std::string& what) {
    return fmt::format("seed {}, tick {}: {}", options.seed, trial.ticks(), what);
  });
}

std::vector<std::string> cluster_events() {
  return {"a journey",  "a guest sent home", "a journey turned back",
          "a crash",    "a restored backup", "a pause",
          "a cut link", "a database outage", "a fenced world"};
}

}  // namespace patina

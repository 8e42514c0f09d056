#include "tests/faults/trial.hpp"

#include <deque>

#include "server/game/items/moves.hpp"
#include "server/game/windows/windows.hpp"
#include "server/persist/saver.hpp"
#include "server/replay/playback.hpp"
#include "server/replay/recorder.hpp"
#include "server/script/mods.hpp"
#include "server/session/server.hpp"
#include "tests/cluster_kit/server_life.hpp"
#include "tests/faults/disk.hpp"
#include "tests/faults/goods.hpp"
#include "tests/faults/simulated_client.hpp"
#include "tests/faults/snapshots.hpp"
#include "tests/support/expected_view.hpp"

namespace patina {
namespace {

constexpr TickRate rate{};
constexpr Ticks ticks_between_healings = 2000;
constexpr Ticks longest_healing = Ticks{60} * rate.per_second;
constexpr Ticks longest_commit = 12;
constexpr Ticks ticks_between_snapshots = 50;

// What is known of a world that was to be saved.
struct Checkpoint {
  std::uint64_t digest = 0;
  Counts totals;
  bool is_cramped = false;
};

bool has_true_windows(const World& world, const Client& client) {
  const auto is_same = [](const auto& built, const auto& shown) {
    return built.first == shown.first &&
           encode_window(*built.second) == encode_window(shown.second);
  };
  return std::ranges::equal(windows_of(world, client.avatar()), client.windows(), is_same);
}

class Trial {
 public:
  Trial(const TrialOptions& options, Tally& tally)
      : options_(options),
        tally_(tally),
        random_(mix(options.seed, "trial")),
        arena_(options.seed, options.plant),
        totals_(tally.events),
        disk_(options.seed) {
    for (std::size_t count = 0; count < options.clients; ++count)
      simulated_clients_.emplace_back(mix(options.seed, count), network_);
  }

  Result<> run() {
    PATINA_TRY(start_server());
    for (const VerbLook& verb : world().resource<Catalog>().verbs)
      tally_.requests.try_emplace(verb.name);
    while (ticks_ < options_.ticks) {
      for (Ticks left = std::min(ticks_between_healings, options_.ticks - ticks_); left > 0;
           --left) {
        PATINA_TRY(strike());
        PATINA_TRY(tick(false));
      }
      PATINA_TRY(heal());
    }
    return crash();
  }

  [[nodiscard]] Ticks ticks() const { return ticks_; }

 private:
  [[nodiscard]] const World& world() const { return life_->simulation->world(); }

  void note_checkpoint() {
    captured_[world().now() - 1] = {digest_of(world()), totals_.by_type, arena_.is_cramped()};
  }

  [[nodiscard]] Result<> check() const {
    PATINA_TRY(arena_.check(world()));
    return totals_.check(world());
  }

  Result<> start_server() {
    ServerLife& life = life_.emplace();
    life.archive = std::make_unique<Archive>(data_.path(), ArchiveOptions{Disk::name});
    const auto saved = life.archive->read();
    PATINA_TRY(saved);
    SimOptions options = arena_.options([this](const World& seen) {
      loaded_ = digest_of(seen);
      totals_.by_type = captured_[seen.now() - 1].totals;
    });
    options.features.emplace_back([this](Setup& setup) {
      totals_.follow(setup);
      setup.world.observe<ItemEvent>([this](World& /*world*/, const ItemEvent& event) {
        if (event.kind == ItemEvent::Kind::picked_up) ++tally_.pick_ups;
      });
    });
    const SavedWorld* start = *saved ? &**saved : nullptr;
    auto simulation = Simulation::create(options, start);
    PATINA_TRY(simulation);
    life.simulation = std::move(*simulation);
    if (options_.replays) {
      life.recorder = std::move(*Recorder::start(recordings_.path() / "replay", *life.simulation,
                                                 start, {.file_bytes = 1}));
    }
    life.saver =
        std::make_unique<Saver>(*life.simulation, *life.archive, WorkerThread::Pace::by_hand);
    network_ = std::make_shared<LossyNetwork>(random_.next());
    life.server = std::make_unique<Server>(
        *life.simulation, network_->server(),
        ServerOptions{.client_bytes_per_second = random_.chance(0.2) ? 8000U : 32000U},
        AuthConfig{KeyPair::from_seed(options_.seed), seeded_keys(random_.next())});
    if (ticks_ > 0) return arena_.check(world());
    arena_.populate(*life.simulation);
    note_checkpoint();
    return life.saver->save();
  }

  // Perhaps in the middle of a commit, and perhaps with the power.
  Result<> crash() {
    Saver& saver = *life_->saver;
    if (!saver.worker().idle() && random_.chance(0.7)) {
      if (!disk_.has_failed()) disk_.fail_after(random_.below(16));
      saver.worker().catch_up();
      tally_.crashes_in_commits += disk_.has_failed() ? 1 : 0;
    }
    const Tick promised = saver.saved_tick();
    const Tick last = world().now() - 1;
    const bool was_keeping_up = ticks_ > disk_sick_until_ + rate.per_second;
    tally_.commits += saver.commits();
    tally_.failed_commits += saver.failures();
    ++tally_.crashes;
    if (options_.replays) PATINA_TRY(replay());
    disk_.fail_after(0);
    life_.reset();
    if (random_.chance(0.5)) {
      disk_.lose_power();
      ++tally_.power_cuts;
    }
    disk_.mend();
    disk_sick_until_ = std::min(disk_sick_until_, ticks_);

    PATINA_TRY(start_server());
    const Tick opened = world().now() - 1;
    if (opened < promised)
      return fail("it opened at {}, though {} was saved", raw(opened), raw(promised));
    if (was_keeping_up && last - opened > rate.per_second)
      return fail("it opened at {}, over a second before {}", raw(opened), raw(last));
    // A save from before a reload that changed the containers has its items placed anew.
    if (captured_[opened].digest != loaded_ && captured_[opened].is_cramped == arena_.is_cramped())
      return fail("what opened is not the world of tick {}", raw(opened));
    captured_.erase(captured_.upper_bound(opened), captured_.end());
    captured_.erase(captured_.begin(), captured_.find(opened));
    return totals_.check(world());
  }

  Result<> replay() {
    PATINA_TRY(life_->recorder->finish());
    for (const auto& file : std::filesystem::directory_iterator(recordings_.path())) {
      const auto playback = Playback::open(file, arena_.options([](const World& /*seen*/) {}));
      PATINA_TRY(playback);
      PATINA_TRY((*playback)->run());
      tally_.replayed_ticks += static_cast<std::uint64_t>((*playback)->ticks());
      std::filesystem::remove(file);
    }
    return {};
  }

  // Nothing could keep what was in the file through a crash before the next save.
  Result<> remove_a_file() {
    life_->saver->worker().catch_up();
    disk_.mend();
    std::filesystem::remove(data_.path() / (random_.chance(0.5) ? "world.db" : "world.db-wal"));
    ++tally_.removed_files;
    note_checkpoint();
    PATINA_TRY(life_->saver->save());
    disk_.forget_unsynced();
    return {};
  }

  Result<> strike() {
    if (random_.chance(1.0 / 20)) arena_.meddle(*life_->simulation);
    if (random_.chance(1.0 / 6)) deal_in_goods(*life_->simulation, random_, totals_);
    if (random_.chance(1.0 / 2500)) {
      PATINA_TRY(arena_.rewrite(*life_->simulation));
      ++tally_.reloads;
    }
    if (random_.chance(1.0 / 1200)) {
      disk_.fail_after(random_.below(40));
      disk_sick_until_ = ticks_ + 1 + static_cast<Ticks>(random_.below(150));
    }
    if (random_.chance(1.0 / 3000)) PATINA_TRY(remove_a_file());
    return random_.chance(1.0 / 2000) ? crash() : Result<>();
  }

  Result<> tick(bool calm) {
    const Time now = rate.time(++ticks_);
    ++tally_.ticks;
    network_->set_time(now);
    for (SimulatedClient& simulated : simulated_clients_)
      tally_.cut_offs += simulated.act(now, calm, tally_.requests) ? 1 : 0;
    life_->server->tick(now);
    tally_.client_ticks += life_->server->players();
    if (ticks_ >= disk_sick_until_) disk_.mend();

    Saver& saver = *life_->saver;
    if (ticks_ >= commit_done_at_) saver.worker().catch_up();
    const bool was_idle = saver.worker().idle();
    saver.keep_up(now);
    if (life_->recorder) life_->recorder->keep_up(now);
    if (was_idle && !saver.worker().idle()) {
      note_checkpoint();
      commit_done_at_ = ticks_ + 1 + static_cast<Ticks>(random_.below(longest_commit));
    }
    if (options_.replays && ticks_ % ticks_between_snapshots == 0)
      PATINA_TRY(check_snapshot(*life_->simulation, arena_.options([](const World& /*seen*/) {})));
    return check();
  }

  [[nodiscard]] bool sees_the_truth(const SimulatedClient& simulated) const {
    const Client* client = simulated.playing();
    if (client == nullptr) return false;
    const ViewSummary truth = expected_view(world(), client->avatar());
    return truth.entities == client->mirror().entities().size() &&
           truth.digest == client->mirror().digest() && has_true_windows(world(), *client);
  }

  // NPCs and fuses go on, so each mirror need only be right at some moment.
  Result<> heal() {
    std::vector<const SimulatedClient*> waiting;
    waiting.reserve(simulated_clients_.size());
    for (const SimulatedClient& simulated : simulated_clients_) waiting.push_back(&simulated);
    for (Ticks waited = 0; !waiting.empty(); ++waited) {
      if (waited == longest_healing) {
        return fail("after healing, a client {}", waiting[0]->playing() != nullptr
                                                      ? "has a wrong mirror or window"
                                                      : "cannot join");
      }
      PATINA_TRY(tick(true));
      std::erase_if(
          waiting, [this](const SimulatedClient* simulated) { return sees_the_truth(*simulated); });
    }
    ++tally_.healings;
    for (const ModReport& mod : report_on_mods(world())) {
      if (!mod.errors.empty()) return fail("the mod has failed: {}", mod.errors.front());
    }
    return {};
  }

  TrialOptions options_;
  Tally& tally_;
  Random random_;
  Arena arena_;
  ExpectedTotals totals_;
  TempFolder data_;
  TempFolder recordings_;
  Disk disk_;
  std::shared_ptr<LossyNetwork> network_;
  std::optional<ServerLife> life_;
  std::deque<SimulatedClient> simulated_clients_;
  Ticks ticks_ = 0;
  Ticks disk_sick_until_ = 0;
  Ticks commit_done_at_ = 0;
  std::map<Tick, Checkpoint> captured_;
  std::uint64_t loaded_ = 0;
};

}  // namespace

Result<> run_trial(const TrialOptions& options, Tally& tally) {
  Trial trial(options, tally);
  return trial.run().map_error([&](const std::string& what) {
    return fmt::format("seed {}, tick {}: {}", options.seed, trial.ticks(), what);
  });
}

}  // namespace patina

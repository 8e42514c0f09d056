#include "tests/bench/game.hpp"

#include <algorithm>
#include <span>
#include <thread>

#include <unistd.h>

#include "common/net/enet_transport.hpp"
#include "server/game/health/health.hpp"
#include "server/game/npcs/mind.hpp"
#include "server/game/players/players.hpp"
#include "server/persist/saver.hpp"
#include "server/session/server.hpp"
#include "tests/bench/field.hpp"
#include "tests/bench/light_bots.hpp"
#include "tests/bench/memory.hpp"
#include "tests/support/expected_view.hpp"

namespace patina {
namespace {

using Stage = BotBoard::Stage;

// By then the last fuse has burnt, its victims are back, and what they dropped has rusted.
constexpr double longest_settling_seconds = 15;

// A bot that replaces another may be there before the server has heard the other's goodbye.
std::size_t max_players_for(const Workload& workload) {
  const std::size_t spare = workload.kind == Workload::Kind::soak ? 64 : 0;
  return std::min(workload.players + spare, ListenOptions::max_peers);
}

class Game {
 public:
  Game(const Workload& workload, Simulation& simulation, EnetTransport& transport, BotBoard& board,
       Child& bots, Child* light_bots)
      : workload_(workload),
        simulation_(simulation),
        transport_(transport),
        board_(board),
        light_bots_(light_bots),
        server_(simulation, transport,
                {.max_players = max_players_for(workload),
                 .client_bytes_per_second = workload.client_bytes_per_second}),
        archive_(data_.path()),
        saver_(simulation, archive_),
        loop_(workload.rate,
              {std::bind_front(&Server::receive, &server_), std::bind_front(&Game::respond, this),
               !fits_a_tick(transport.buffers().receive_bytes, workload.players)},
              bots) {}

  Result<GameFigures> play(Trial& trial) {
    for (Ticks left = workload_.rate.ticks(field_rusts_seconds); left > 0; --left)
      server_.tick(steady_now());
    PATINA_TRY(saver_.save());
    board_.ordered = Stage::join;
    PATINA_TRY(loop_.run_until("the light bots to join",
                               [&] { return board_.light_bots_playing == workload_.light_bots; }));
    PATINA_TRY(order(Stage::warm_up, "the bots to join"));

    PATINA_TRY(trial.start(simulation_.world()));
    trial_ = &trial;
    PATINA_TRY(loop_.run_until("the trial to be ready", [&] { return trial.ready(); }));
    auto figures = measure();
    PATINA_TRY(figures);
    PATINA_TRY(order(Stage::halt, "the bots to stop"));
    trial_ = nullptr;
    figures->bots = board_.figures;

    PATINA_TRY(settle());
    figures->dropped = std::max(board_.dropped, server_.dropped());
    figures->mismatches = static_cast<std::size_t>(
        std::ranges::count_if(views(), std::bind_front(&Game::errs, this)));
    PATINA_TRY(check_mod(simulation_.world()));
    PATINA_TRY(saver_.save());
    return figures;
  }

 private:
  Result<> respond(Time now, TickMeter& meter) {
    meter.charge(TickPart::simulate, [&] { server_.simulate(); });
    if (trial_ != nullptr) meter.leave_out([&] { trial_->after_simulate(simulation_.world()); });
    meter.charge(TickPart::replicate, [&] { server_.replicate(); });
    meter.charge(TickPart::flush, [&] { server_.flush(); });
    meter.charge(TickPart::save, [&] { saver_.keep_up(now); });
    player_ticks_ += server_.players();
    if (light_bots_ != nullptr) PATINA_TRY(light_bots_->check());
    if (trial_ != nullptr) PATINA_TRY(trial_->end_tick(simulation_));
    Result<> outcome;
    if (trial_ != nullptr) meter.leave_out([&] { outcome = trial_->after_tick(simulation_); });
    return outcome;
  }

  Result<> order(Stage stage, std::string_view awaited) {
    board_.ordered = stage;
    return loop_.run_until(awaited, [&] { return board_.done == stage; });
  }

  Result<GameFigures> measure() {
    fmt::print(stderr, "measuring now, for {} s, in pid {}\n", workload_.seconds, getpid());
    board_.ordered = Stage::measure;
    player_ticks_ = 0;
    const Traffic before = transport_.traffic();
    const std::uint64_t calls_before = mod_calls(simulation_.world());
    const Time light_cpu_before = board_.light_bots_cpu;
    const std::uint64_t skipped_before = board_.light_turns_skipped;
    const auto timing = loop_.measure(workload_.seconds, [&] { return trial_->over(); });
    PATINA_TRY(timing);
    const World& world = simulation_.world();
    const Traffic after = transport_.traffic();
    const auto is_dead_player = [&](EntityId id) { return is_dead(world, id); };
    return GameFigures{
        .timing = *timing,
        .mean_players = timing->per_tick(static_cast<double>(player_ticks_)),
        .sent = rate_of(after.sent_datagrams - before.sent_datagrams,
                        after.sent_bytes - before.sent_bytes, timing->ticks),
        .received = rate_of(after.received_datagrams - before.received_datagrams,
                            after.received_bytes - before.received_bytes, timing->ticks),
        .light_bots_cpu_share =
            to_seconds(board_.light_bots_cpu.load() - light_cpu_before) / timing->seconds,
        .light_turns_skipped = board_.light_turns_skipped - skipped_before,
        // A reload starts the count again.
        .mod_calls = mod_calls(world) - (simulation_.edition() == 0 ? calls_before : 0),
        .rss_mb = rss_mb(),
        .peak_rss_mb = peak_rss_mb(),
        .npcs_awake = world.all_with<Awake>().size(),
        .dead_players = static_cast<std::size_t>(
            std::ranges::count_if(world.all_with<Player>(), is_dead_player))};
  }

  // A mirror trails a world that still changes, so the bots show theirs until all agree at once.
  Result<> settle() {
    for (const EntityId npc : simulation_.world().all_with<Mind>())
      simulation_.command(fmt::format("despawn {}", raw(npc)));
    const Tick limit = simulation_.world().now() + workload_.rate.ticks(longest_settling_seconds);
    do {
      ++board_.shows_ordered;
      PATINA_TRY(loop_.run_until("the bots' views",
                                 [&] { return board_.shows_done == board_.shows_ordered; }));
    } while (simulation_.world().now() < limit &&
             std::ranges::any_of(views(), std::bind_front(&Game::errs, this)));
    return {};
  }

  [[nodiscard]] std::span<const BotView> views() const {
    return std::span(board_.views).first(workload_.full_bots());
  }

  // A bot that was dropped has no view, and errs too.
  [[nodiscard]] bool errs(const BotView& seen) const {
    if (seen.avatar == EntityId::none) return true;
    const ViewSummary truth = expected_view(simulation_.world(), seen.avatar);
    return truth.entities != seen.entities || truth.digest != seen.digest;
  }

  const Workload& workload_;
  Simulation& simulation_;
  EnetTransport& transport_;
  BotBoard& board_;
  Child* light_bots_;
  Server server_;
  TempFolder data_;
  Archive archive_;
  Saver saver_;
  TickLoop loop_;
  Trial* trial_ = nullptr;  // While it is under way.
  std::size_t player_ticks_ = 0;
};

}  // namespace

Result<GameFigures> measure_game(const Workload& workload, Trial& trial) {
  // The fork comes before the world, whose pages would otherwise be copied while ticks are timed.
  const SharedMemory<BotBoard> board;
  Child bots("the bots", [&] { return run_bots(workload, trial, *board); });
  std::optional<Child> light_bots;
  if (workload.light_bots > 0)
    light_bots.emplace("the light bots", [&] { return run_light_bots(workload, *board); });

  TempFolder pack;
  const auto simulation = create_field(workload, pack);
  PATINA_TRY(simulation);
  const auto transport = EnetTransport::listen({.bind = "127.0.0.1",
                                                .port = 0,
                                                .peers = max_players_for(workload),
                                                .sending_thread = workload.threads > 1});
  PATINA_TRY(transport);
  board->server = (*transport)->local_address();
  auto figures =
      Game(workload, **simulation, **transport, *board, bots, light_bots ? &*light_bots : nullptr)
          .play(trial);
  // Before their connections close, which they would take for a fault.
  light_bots.reset();
  return figures;
}

Result<GameFigures> measure_standard_game(Workload workload) {
  workload.kind = Workload::Kind::steady;
  const SharedMemory<std::optional<GameFigures>> figures;
  Child game("the standard world", [&] {
    Trial plain;
    return measure_game(workload, plain).map([&](const GameFigures& measured) {
      *figures = measured;
    });
  });
  while (game.check()) std::this_thread::sleep_for(std::chrono::milliseconds{100});
  if (!*figures) return fail("the standard world could not be measured");
  return **figures;
}

}  // namespace patina

#include "tests/bench/game.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <sys/resource.h>

#include "common/net/enet_transport.hpp"
#include "server/game/npcs/mind.hpp"
#include "server/persist/saver.hpp"
#include "server/session/server.hpp"
#include "tests/bench/cpu_time.hpp"
#include "tests/bench/field.hpp"

namespace patina {
namespace {

using Stage = CrowdBoard::Stage;

// After this, the last fuse has burnt, what its victims dropped has rusted, and nothing more
// happens by itself.
constexpr double settling_seconds = 10;

template <class Phase>
void timed(Time& total, const Phase& phase) {
  const Time start = thread_cpu_time();
  phase();
  total += thread_cpu_time() - start;
}

TickLoop::Host timed_host(Server& server, Saver& saver, Phases& phases, bool drains) {
  return {[&](Time now) { timed(phases.receive, [&] { server.receive(now); }); },
          [&](Time now) {
            timed(phases.simulate, [&] { server.simulate(); });
            timed(phases.replicate, [&] { server.replicate(); });
            timed(phases.flush, [&] { server.flush(); });
            timed(phases.save, [&] { saver.keep_up(now); });
          },
          drains};
}

double peak_rss_mb() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

// A bot that was dropped has no view, and counts too.
std::size_t count_mismatches(const Server& server, std::span<const BotView> views) {
  return static_cast<std::size_t>(std::ranges::count_if(views, [&](const BotView& seen) {
    if (seen.avatar == EntityId::none) return true;
    const ViewSummary truth = server.view_of(seen.avatar);
    return truth.entities != seen.entities || truth.digest != seen.digest;
  }));
}

}  // namespace

Result<GameFigures> measure_game(const Workload& workload) {
  // The fork comes before the world, whose pages would otherwise be copied while ticks are timed.
  const SharedMemory<CrowdBoard> board;
  Child bots("the bots", [&] { return run_crowd(workload, *board); });

  TempFolder pack;
  const auto simulation = create_field(workload, pack);
  PATINA_TRY(simulation);
  const auto transport =
      EnetTransport::listen({.bind = "127.0.0.1", .port = 0, .peers = workload.players});
  PATINA_TRY(transport);
  board->server = (*transport)->local_address();
  Server server(**simulation, **transport, {.max_players = workload.players});
  // Spawned together, the items would all rust in one measured tick.
  const Ticks settling_ticks = Workload::rate.ticks(settling_seconds);
  for (Ticks tick = 0; tick < settling_ticks; ++tick) server.tick(steady_now());
  const TempFolder data;
  Archive archive(data.path());
  Saver saver(**simulation, archive);
  PATINA_TRY(saver.save());

  Phases phases;
  const bool drains = !fits_a_tick((*transport)->buffers().receive_bytes, workload.players);
  TickLoop loop(timed_host(server, saver, phases, drains), bots);
  const auto order = [&](Stage stage, std::string_view awaited) {
    board->ordered = stage;
    return loop.run_until(awaited, [&] { return board->done == stage; });
  };

  PATINA_TRY(order(Stage::warm_up, "the bots to join"));
  board->ordered = Stage::measure;
  phases = {};
  const auto timing = loop.measure(workload.seconds);
  PATINA_TRY(timing);
  GameFigures figures{.timing = *timing, .phases = phases, .rss_mb = peak_rss_mb()};

  const World& world = (*simulation)->world();
  figures.npcs_awake = world.all_with<Awake>().size();
  PATINA_TRY(order(Stage::halt, "the bots to stop"));
  // They would go on fighting, and the world must stand still.
  for (const EntityId npc : world.all_with<Mind>())
    (*simulation)->command(fmt::format("despawn {}", raw(npc)));
  PATINA_TRY(loop.run_ticks(settling_ticks));
  PATINA_TRY(order(Stage::show, "the bots' views"));
  PATINA_TRY(saver.save());
  figures.crowd = board->figures;
  figures.dropped = std::max(board->dropped, server.dropped());
  figures.mismatches = count_mismatches(server, std::span(board->views).first(workload.players));
  return figures;
}

}  // namespace patina

// patina-bots: simulated players that join a server, play for a while and say how it went.
#include <cmath>
#include <csignal>
#include <cstdio>
#include <optional>
#include <random>

#include <CLI/CLI.hpp>

#include "client/bot/rusty_item_count.hpp"
#include "client/bot/swarm.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;

constexpr double max_seconds = 1e9;
constexpr Time summary_period = 10ms;

struct BotOptions {
  std::string server;
  SwarmOptions swarm{.seed = std::random_device{}()};
  double seconds = max_seconds;
  bool json = false;
};

// Holds SIGINT and SIGTERM back until they are asked for.
class StopSignals {
 public:
  StopSignals() {
    sigemptyset(&signals_);
    sigaddset(&signals_, SIGINT);
    sigaddset(&signals_, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals_, nullptr);
  }

  [[nodiscard]] bool arrived() const {
    const timespec no_wait{};
    return sigtimedwait(&signals_, nullptr, &no_wait) > 0;
  }

 private:
  sigset_t signals_{};
};

// The seconds count from when all have joined.
void play(Swarm& swarm, RustyItemCount& rust, double seconds) {
  const StopSignals stop;
  std::optional<Time> assembled_at;
  Time next_summary{};
  while (!stop.arrived()) {
    swarm.advance();
    const Time now = steady_now();
    if (now >= next_summary) {
      rust.search(swarm.playing(), 1);
      next_summary = now + summary_period;
    }
    if (!swarm.assembled()) continue;
    if (!assembled_at) assembled_at = now;
    if (swarm.gone() || to_seconds(now - *assembled_at) >= seconds) break;
  }
  rust.search(swarm.playing(), swarm.playing().size());
}

void print_summary(const BotOptions& request, const SwarmRecord& record, std::size_t rusty_seen) {
  const double bytes_per_second =
      record.connected > 0 ? static_cast<double>(record.received_bytes) / to_seconds(record.online)
                           : 0;
  const ActionCounts& actions = record.actions;
  if (request.json) {
    fmt::print(R"({{"connected":{},"refused":{},"dropped":{},"bytes_per_second":{:.1f},)"
               R"("rusty_seen":{},"shots":{},"reloads":{},"drops":{},"pick_ups":{},"swings":{},)"
               R"("supplies":{},"fuses":{},"throws":{},"deaths":{},"reconnects":{},"seed":{}}})"
               "\n",
               record.connected, record.refused, record.dropped, bytes_per_second, rusty_seen,
               actions.shots, actions.reloads, actions.drops, actions.pick_ups, actions.swings,
               actions.supplies, actions.fuses, actions.throws, actions.deaths, record.reconnects,
               request.swarm.seed);
  } else if (record.connected > 0) {
    fmt::print("connected    {} of {}, with seed {}\n", record.connected, request.swarm.count,
               request.swarm.seed);
    fmt::print("dropped      {}\n", record.dropped);
    if (request.swarm.reconnect) fmt::print("reconnects   {}\n", record.reconnects);
    fmt::print("received     {:.0f} bytes a second for each bot\n", bytes_per_second);
    fmt::print("did          {} shots, {} reloads, {} drops, {} pick-ups\n", actions.shots,
               actions.reloads, actions.drops, actions.pick_ups);
    fmt::print("             {} swings, {} supplies used, {} fuses lit, {} throws, {} deaths\n",
               actions.swings, actions.supplies, actions.fuses, actions.throws, actions.deaths);
    fmt::print("rusty items  {} seen\n", rusty_seen);
  }
}

int run(BotOptions request) {
  const auto server =
      allow_sockets(request.swarm.count).and_then([&] { return resolve_server(request.server); });
  if (!server) {
    fmt::print(stderr, "patina-bots: {}\n", server.error());
    return 1;
  }
  request.swarm.server = *server;

  Swarm swarm(request.swarm);
  RustyItemCount rust;
  play(swarm, rust, request.seconds);
  swarm.leave();

  const SwarmRecord& record = swarm.record();
  print_summary(request, record, rust.count());
  for (const auto& [reason, bots] : record.reasons) {
    fmt::print(stderr, "patina-bots: {} of {} could not play on {}: {}\n", bots,
               request.swarm.count, to_string(*server), reason);
  }
  return record.reasons.empty() ? 0 : 1;
}

int run(int argc, char** argv) {
  BotOptions request;
  CLI::App app("Simulated players that walk, shoot, drop and pick up on a Patina server.",
               "patina-bots");
  app.add_option("server", request.server, "The server, as HOST or HOST:PORT")->required();
  app.add_option("--count", request.swarm.count, "How many bots")
      ->check(CLI::Range(1, static_cast<int>(SwarmOptions::max_count)))
      ->capture_default_str();
  app.add_option("--seconds", request.seconds,
                 "How long to play once all have joined; without it, until interrupted")
      ->check(CLI::Range(0.0, max_seconds));
  app.add_option("--seed", request.swarm.seed,
                 "Decides the bots' names, keys and choices; else random");
  app.add_option("--password", request.swarm.password, "The server's, if it has one")
      ->envname("PATINA_PASSWORD");
  app.add_flag("--reconnect", request.swarm.reconnect,
               "Come back after a restart or a lost connection");
  app.add_flag("--spare-people", request.swarm.spare_people,
               "Leave alone any player who is not a bot, until attacked by them");
  app.add_flag("--json", request.json, "Print the summary as one line of JSON");
  try {
    app.parse(argc, argv);
    // Every comparison with NaN is false, so it passes the range's check.
    if (std::isnan(request.seconds)) throw CLI::ValidationError("--seconds", "not a number");
    if (const Result<> fits = check_password(request.swarm.password); !fits) {
      throw CLI::ValidationError("--password", fits.error());
    }
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return run(request);
}

}  // namespace
}  // namespace patina

int main(int argc, char** argv) try {
  return patina::run(argc, argv);
} catch (const std::exception& error) {
  std::fprintf(stderr, "patina-bots: %s\n", error.what());
  return 1;
}

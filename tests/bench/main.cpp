// patina-bench: what a tick of the real server costs under a crowd, against the floor.
#include <cmath>
#include <cstdio>

#include <CLI/CLI.hpp>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "tests/bench/report.hpp"
#include "tests/bench/saves.hpp"
#include "tests/bench/scripts.hpp"

namespace patina {
namespace {

Result<> benchmark(const Workload& workload, bool json) {
  PATINA_TRY(allow_sockets(workload.players));
  // The floor goes first, while the process is small enough to fork at no cost.
  fmt::print(stderr, "measuring the floor\n");
  const auto floor = measure_floor(workload);
  PATINA_TRY(floor);
  fmt::print(stderr, "measuring the game\n");
  const auto game = measure_game(workload);
  PATINA_TRY(game);

  const Report report{workload, *floor, *game};
  fmt::print("{}", json ? to_json(report) : to_table(report));
  if (game->dropped == 0 && game->mismatches == 0) return {};
  return fail("{} players were dropped, and {} do not see what the server sees", game->dropped,
              game->mismatches);
}

int run(int argc, char** argv) {
  Workload workload;
  bool json = false;
  bool scripts = false;
  bool saves = false;
  CLI::App app("Measures the server's tick under a crowd of bots, against bare encrypted ENet.",
               "patina-bench");
  app.option_defaults()->always_capture_default();
  app.add_option("--players", workload.players, "Bots, in another process")
      ->check(CLI::Range(1, static_cast<int>(SwarmOptions::max_count)));
  app.add_option("--items", workload.items, "Guns on the ground")
      ->check(CLI::Range(0, Workload::max_items));
  const CLI::Option* npcs =
      app.add_option("--npcs", workload.npcs,
                     "Guards and monsters; unless given, one for each player who plays")
          ->check(CLI::Range(0, Workload::max_npcs));
  app.add_flag("--distant-npcs", workload.distant_npcs, "The NPCs stand far from every player");
  app.add_option("--seconds", workload.seconds, "How long to measure, after the warm-up")
      ->check(CLI::Range(0.1, Workload::max_seconds));
  app.add_flag("--standing", workload.standing, "The bots join and then stand still");
  app.add_flag("--scripts", scripts, "Measure Lua systems and reloading instead, as JSON");
  app.add_flag("--saves", saves, "Measure saving and loading instead, as JSON");
  app.add_flag("--json", json, "Print the figures as one line of JSON");
  try {
    app.parse(argc, argv);
    if (npcs->empty()) workload.npcs = workload.standing ? 0 : workload.players;
    // Every comparison with NaN is false, so it passes the range's check.
    if (std::isnan(workload.seconds)) throw CLI::ValidationError("--seconds", "not a number");
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  spdlog::set_default_logger(spdlog::stderr_logger_mt("server"));
  spdlog::set_level(spdlog::level::warn);
  const auto print = [](const std::string& line) { fmt::print("{}", line); };
  const Result<> outcome = scripts ? measure_scripts().map(print)
                           : saves ? measure_saves(workload).map(print)
                                   : benchmark(workload, json);
  if (!outcome) fmt::print(stderr, "patina-bench: {}\n", outcome.error());
  return outcome ? 0 : 1;
}

}  // namespace
}  // namespace patina

int main(int argc, char** argv) try {
  return patina::run(argc, argv);
} catch (const std::exception& error) {
  std::fprintf(stderr, "patina-bench: %s\n", error.what());
  return 1;
}

// patina-bench: what a tick of the real server costs under a crowd, against the floor.
#include <cstdio>
#include <memory>

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "tests/bench/counts.hpp"
#include "tests/bench/crowd.hpp"
#include "tests/bench/idle.hpp"
#include "tests/bench/item_load.hpp"
#include "tests/bench/lockstep.hpp"
#include "tests/bench/options.hpp"
#include "tests/bench/report.hpp"
#include "tests/bench/saves.hpp"
#include "tests/bench/scale.hpp"
#include "tests/bench/scripts.hpp"
#include "tests/bench/soak.hpp"
#include "tests/bench/stash.hpp"
#include "tests/bench/storms.hpp"

namespace patina {
namespace {

std::unique_ptr<Trial> trial_for(const Workload& workload) {
  switch (workload.kind) {
    case Workload::Kind::crowd:
      return crowd_trial(workload);
    case Workload::Kind::rust_storm:
      return rust_storm_trial(workload);
    case Workload::Kind::join_storm:
      return join_storm_trial(workload);
    case Workload::Kind::reload_storm:
      return reload_storm_trial(workload);
    case Workload::Kind::item_load:
      return item_load_trial(workload);
    case Workload::Kind::soak:
      return soak_trial(workload);
    case Workload::Kind::steady:
      break;
  }
  return std::make_unique<Trial>();
}

void print_figures(const BenchOptions& request, const Figures& figures) {
  fmt::print("{}", request.json ? to_json(figures) + '\n' : to_table(figures));
}

Result<> benchmark(const BenchOptions& request) {
  const Workload& workload = request.workload;
  PATINA_TRY(allow_sockets(workload.players));
  // These fork while the process is small enough to do so at no cost.
  std::optional<Floor> floor;
  if (request.floor) floor.emplace(workload);
  std::optional<GameFigures> standard;
  if (workload.kind == Workload::Kind::item_load) {
    fmt::print(stderr, "warming up the standard world\n");
    PATINA_TRY(measure_standard_game(workload).map([&](const auto& game) { standard = game; }));
  }

  fmt::print(stderr, "warming up the game\n");
  const auto trial = trial_for(workload);
  const auto game = measure_game(workload, *trial);
  PATINA_TRY(game);
  std::optional<FloorFigures> floor_figures;
  if (floor) {
    fmt::print(stderr, "measuring the floor\n");
    PATINA_TRY(floor->measure(game->sent, game->received).map([&](const FloorFigures& measured) {
      floor_figures = measured;
    }));
  }

  Figures figures = report(workload, floor_figures, *game);
  if (standard) {
    const double cpu_ms = standard->timing.cpu_ms();
    figures.emplace_back("standard_cpu_ms", cpu_ms, "cpu_ms of the standard world, just before");
    figures.emplace_back("load_ratio", game->timing.cpu_ms() / cpu_ms, "this load's over that");
  }
  std::ranges::move(trial->figures(), std::back_inserter(figures));
  print_figures(request, figures);
  if (game->dropped == 0 && game->mismatches == 0) return trial->verify();
  return fail("{} players were dropped, and {} do not see what the server sees", game->dropped,
              game->mismatches);
}

Figures figures_of(const FanOutComparison& measured) {
  return {{"one_thread_ms", to_ms(measured.one_thread), "replicate and sealing, by the wall clock"},
          {"all_threads_ms", to_ms(measured.all_threads), "the same"},
          {"speedup", measured.speedup, "the median of the ticks' ratios"},
          {"sent_bytes", measured.sent_bytes, "by each, and all the same"}};
}

Result<> serve(const BenchOptions& request) {
  const auto print_line = [](const std::string& line) { fmt::print("{}", line); };
  const auto print = [&](const Figures& figures) { print_figures(request, figures); };
  switch (request.subject) {
    case BenchOptions::Subject::scripts:
      return measure_scripts().map(print_line);
    case BenchOptions::Subject::saves:
      return measure_saves(request.workload).map(print_line);
    case BenchOptions::Subject::idle:
      return measure_idle(request.workload).map(print);
    case BenchOptions::Subject::counts:
      return take_counts(request).map(print);
    case BenchOptions::Subject::scale:
      return measure_scale(request).map(print);
    case BenchOptions::Subject::fan_out:
      return compare_fan_outs(request.workload).map(figures_of).map(print);
    case BenchOptions::Subject::stash:
      print(measure_stash());
      return {};
    case BenchOptions::Subject::game:
      break;
  }
  return benchmark(request);
}

int bench_main(int argc, char** argv) {
  const auto request = read_request(argc, argv);
  if (!request) return request.error();
  spdlog::set_default_logger(spdlog::stderr_logger_mt("server"));
  spdlog::set_level(spdlog::level::warn);
  const Result<> outcome = serve(*request);
  if (!outcome) fmt::print(stderr, "patina-bench: {}\n", outcome.error());
  return outcome ? 0 : 1;
}

}  // namespace
}  // namespace patina

int main(int argc, char** argv) try {
  return patina::bench_main(argc, argv);
} catch (const std::exception& error) {
  std::fprintf(stderr, "patina-bench: %s\n", error.what());
  return 1;
}

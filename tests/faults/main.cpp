// patina-faults: runs the fault simulator over many seeds.
#include <csignal>
#include <cstdio>
#include <map>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <spdlog/spdlog.h>

#include "tests/faults/cluster_trial.hpp"

namespace patina {
namespace {

// For when an assertion ends the process.
std::string seed_notice;

void print_tally(std::uint64_t seeds, const Tally& tally) {
  fmt::print("{} seeds, {} ticks, {:.1f} clients in the game on average, {} pick-ups\n", seeds,
             tally.ticks,
             static_cast<double>(tally.client_ticks) / static_cast<double>(tally.ticks),
             tally.pick_ups);
  fmt::print("{} crashes, {} of them in a commit and {} with the power; {} files removed\n",
             tally.crashes, tally.crashes_in_commits, tally.power_cuts, tally.removed_files);
  fmt::print(
      "{} commits, {} failed commits, {} reloads, {} clients cut off, {} healings, {} ticks "
      "replayed\n",
      tally.commits, tally.failed_commits, tally.reloads, tally.cut_offs, tally.healings,
      tally.replayed_ticks);
  fmt::print("requests granted and refused:\n");
  for (const auto& [verb, outcomes] : tally.requests)
    fmt::print("  {:<20}{:>10}{:>10}\n", verb, outcomes.granted, outcomes.refused);
  fmt::print("events with goods:\n");
  for (const auto& [event, count] : tally.events) fmt::print("  {:<20}{:>10}\n", event, count);
}

void print_cluster_tally(std::uint64_t seeds, const Tally& tally) {
  fmt::print("{} seeds, {} ticks of three worlds, {} recoveries, {} ticks replayed\n", seeds,
             tally.ticks, tally.healings, tally.replayed_ticks);
  for (const auto& [event, count] : tally.events) fmt::print("  {:<30}{:>10}\n", event, count);
}

// A run in which something never succeeds shows nothing about it.
std::vector<std::string> never_happened(Tally tally, bool is_cluster) {
  std::vector<std::string> missing;
  for (const auto& [verb, outcomes] : tally.requests) {
    if (outcomes.granted == 0 && verb != unknown_verb)
      missing.push_back(verb + " was never granted");
    if (outcomes.refused == 0) missing.push_back(verb + " was never refused");
  }
  const std::vector<std::string> with_goods{
      "a split", "a merge", "a trade",          "an instant recipe", "a timed recipe",
      "loot",    "litter",  "a supply used up", "a mod's sale",      "a mod's moves"};
  for (const std::string& event : is_cluster ? cluster_events() : with_goods) {
    if (tally.events[event] == 0) missing.push_back(event + " never happened");
  }
  return missing;
}

int run(int argc, char** argv) {
  const std::map<std::string, Plant> plants{{"doubled-pick-up", Plant::doubled_pick_up},
                                            {"forgotten-removal", Plant::forgotten_removal},
                                            {"torn-save", Plant::torn_save},
                                            {"generous-split", Plant::generous_split},
                                            {"copying-trade", Plant::copying_trade},
                                            {"stale-checkpoint", Plant::stale_checkpoint}};
  TrialOptions options;
  std::uint64_t seeds = 1;
  std::string plant;
  bool logs = false;
  bool covers = false;
  bool is_cluster = false;
  CLI::App app("Runs the real server and clients under seeded faults, and checks every tick.",
               "patina-faults");
  app.option_defaults()->always_capture_default();
  app.add_option("--first-seed", options.seed, "The same seed gives the same run");
  app.add_option("--seeds", seeds, "How many to run")->check(CLI::PositiveNumber);
  app.add_option("--ticks", options.ticks, "For each seed")->check(CLI::PositiveNumber);
  app.add_option("--clients", options.clients, "Bots")->check(CLI::Range(1, 200));
  app.add_option("--plant", plant, "A bug that the checks must catch")
      ->check(CLI::IsMember(plants));
  app.add_flag("--replay", options.replays,
               "Also replay each life of the server, and rebuild its snapshots");
  app.add_flag("--cluster", is_cluster,
               "Instead, three worlds with players who travel between them");
  app.add_flag("--cover", covers, "Also fail unless every kind of request and event has happened");
  app.add_flag("--log", logs, "Show the server's log");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (!plant.empty()) options.plant = plants.at(plant);
  spdlog::set_level(logs ? spdlog::level::info : spdlog::level::off);
  for (const int fatal : {SIGABRT, SIGSEGV}) {
    std::signal(fatal, [](int number) {
      std::ignore = write(STDERR_FILENO, seed_notice.data(), seed_notice.size());
      std::signal(number, SIG_DFL);
      std::raise(number);
    });
  }

  Tally tally;
  std::uint64_t failures = 0;
  for (std::uint64_t count = 0; count < seeds; ++count, ++options.seed) {
    seed_notice = fmt::format("seed {} crashed\n", options.seed);
    if (const Result<> outcome = (is_cluster ? run_cluster_trial : run_trial)(options, tally);
        !outcome) {
      fmt::print(stderr, "{}\n", outcome.error());
      ++failures;
    }
  }
  if (covers) {
    for (const std::string& missing : never_happened(tally, is_cluster)) {
      fmt::print(stderr, "{}\n", missing);
      ++failures;
    }
  }
  is_cluster ? print_cluster_tally(seeds, tally) : print_tally(seeds, tally);
  fmt::print("{} failures\n", failures == 0 ? "no" : std::to_string(failures));
  return failures == 0 ? 0 : 1;
}

}  // namespace
}  // namespace patina

int main(int argc, char** argv) try {
  return patina::run(argc, argv);
} catch (const std::exception& error) {
  std::fprintf(stderr, "patina-faults: %s\n", error.what());
  return 1;
}

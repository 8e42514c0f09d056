#include "tests/bench/options.hpp"

#include <map>
#include <optional>

#include <CLI/CLI.hpp>

#include "client/bot/swarm.hpp"
#include "server/session/server.hpp"
#include "tests/bench/loads.hpp"

namespace patina {
namespace {

using Kind = Workload::Kind;
using Subject = BenchOptions::Subject;

// Those whose defaults depend on the kind of run.
struct Sizes {
  std::optional<std::size_t> players;
  std::optional<std::size_t> items;
  std::optional<std::size_t> npcs;
  std::optional<double> seconds;
  std::optional<int> threads;
};

void add_workload_flags(CLI::App& app, Workload& workload, Sizes& sizes) {
  constexpr int max_client_bytes_per_second = 100'000'000;
  app.add_option("--players", sizes.players, "Bots, in another process")
      ->check(CLI::Range(1, static_cast<int>(SwarmOptions::max_count)));
  app.add_option("--light-bots", workload.light_bots,
                 "So many of the players decode nothing, and play blindly")
      ->check(CLI::Range(0, static_cast<int>(SwarmOptions::max_count)));
  app.add_option("--items", sizes.items, "Items on the ground")
      ->check(CLI::Range(0, Workload::max_items));
  app.add_option("--npcs", sizes.npcs,
                 "Guards and monsters; unless given, one for each player who plays")
      ->check(CLI::Range(0, Workload::max_npcs));
  app.add_option("--seconds", sizes.seconds, "How long to measure, after the warm-up");
  app.add_flag("--distant-npcs", workload.distant_npcs, "The NPCs stand far from every player");
  app.add_flag("--standing", workload.standing, "The bots join and then stand still");
  app.add_option("--tick-rate", workload.rate.per_second, "Ticks a second")
      ->capture_default_str()
      ->check(CLI::Range(TickRate::min_per_second, TickRate::max_per_second));
  app.add_option("--threads", sizes.threads, "Threads for the server: 1, or 2 with --fan-out")
      ->check(CLI::Range(1, SimOptions::max_threads));
  NetworkConditions& network = workload.network;
  app.add_option_function<int>(
         "--delay", [&network](int ms) { network.delay = std::chrono::milliseconds{ms}; },
         "Add at least this many ms to each full bot's round trip")
      ->check(CLI::Range(0, NetworkConditions::max_delay_ms));
  app.add_option_function<int>(
         "--loss", [&network](int percent) { network.loss = percent / 100.0; },
         "Drop this percentage of their inputs and deltas")
      ->check(CLI::Range(0, NetworkConditions::max_loss_percent));
  workload.client_bytes_per_second = ServerOptions{}.client_bytes_per_second;
  app.add_option("--client-bytes-per-second", workload.client_bytes_per_second,
                 "The most that is sent to one client")
      ->capture_default_str()
      ->check(CLI::Range(static_cast<int>(ServerOptions::min_client_bytes_per_second),
                         max_client_bytes_per_second));
}

void add_modes(CLI::App& app, BenchOptions& request) {
  Kind& kind = request.workload.kind;
  const auto flag = [&app]<class Choice>(const char* name, Choice& choice, Choice value,
                                         const char* help) {
    return app.add_flag_callback(name, [&choice, value] { choice = value; }, help);
  };
  const std::map<std::string, Kind> storms{
      {"rust", Kind::rust_storm}, {"joins", Kind::join_storm}, {"reload", Kind::reload_storm}};
  const auto storm = [&kind, storms](const std::string& name) { kind = storms.at(name); };
  const std::vector<CLI::Option*> modes{
      flag("--crowd", kind, Kind::crowd, "200 players who all see each other"),
      app.add_option_function<std::string>(
             "--storm", storm,
             "All items rust in one tick, half the players join at once, or the packs reload")
          ->check(CLI::IsMember(storms)),
      flag("--item-load", kind, Kind::item_load,
           "Players also move, split, craft and trade, against the standard world"),
      flag("--fan-out", request.subject, Subject::fan_out,
           "Compare replication on one thread and on several instead, without sockets"),
      flag("--soak", kind, Kind::soak, "Half an hour, with players coming and going"),
      flag("--idle", request.subject, Subject::idle, "Measure an empty patina-server instead"),
      flag("--counts", request.subject, Subject::counts,
           "Count bytes, allocations and instructions in a small world that repeats"),
      flag("--scale", request.subject, Subject::scale,
           "Measure piles, crowds and full containers in two sizes instead"),
      flag("--stash", request.subject, Subject::stash,
           "Count the bytes for one move in a stash of 2,000 items instead"),
      flag("--scripts", request.subject, Subject::scripts,
           "Measure Lua systems and reloading instead, as JSON"),
      flag("--saves", request.subject, Subject::saves,
           "Measure saving and loading instead, as JSON")};
  for (CLI::Option* mode : modes) {
    mode->group("Modes, one at most");
    for (CLI::Option* other : modes) {
      if (other != mode) mode->excludes(other);
    }
  }
}

void add_scale_flags(CLI::App& app, BenchOptions& request) {
  std::vector<std::string> names;
  for (const Load& load : all_loads()) names.emplace_back(load.name);
  app.add_option("--load", request.load, "Only this load")
      ->check(CLI::IsMember(names))
      ->needs("--scale");
  app.add_flag("--instructions", request.instructions, "Count instructions, and not time")
      ->needs("--scale");
}

void fill_in(BenchOptions& request, const Sizes& sizes) {
  Workload& workload = request.workload;
  if (workload.kind == Kind::crowd) workload.players = 200;
  if (workload.kind == Kind::soak) workload.seconds = 1800;
  if (request.subject == Subject::counts) {
    workload.players = 100;
    workload.items = 10'000;
    workload.seconds = 5;
  }
  workload.threads = sizes.threads.value_or(request.subject == Subject::fan_out ? 2 : 1);
  workload.players = sizes.players.value_or(workload.players);
  workload.items = sizes.items.value_or(workload.items);
  workload.seconds = sizes.seconds.value_or(workload.seconds);
  const std::size_t players_per_npc = workload.kind == Kind::crowd ? 10 : 1;
  workload.npcs = sizes.npcs.value_or(workload.standing ? 0 : workload.players / players_per_npc);
  // The floor has no storm and no turnover to compare with.
  if (workload.kind != Kind::steady && workload.kind != Kind::crowd) request.floor = false;
}

void check(const BenchOptions& request) {
  const Workload& workload = request.workload;
  const double longest =
      workload.kind == Kind::soak ? Workload::max_soak_seconds : Workload::max_seconds;
  // Written so that NaN fails it.
  const bool in_range = workload.seconds >= 0.1 && workload.seconds <= longest;
  if (!in_range) throw CLI::ValidationError("--seconds", fmt::format("not in 0.1 to {}", longest));
  if (workload.players < 2 && (workload.kind == Kind::crowd || workload.kind == Kind::join_storm))
    throw CLI::ValidationError("--players", "this mode needs at least 2");
  if (workload.kind == Kind::crowd && workload.players > Workload::max_crowd)
    throw CLI::ValidationError("--players",
                               fmt::format("a crowd has at most {}", Workload::max_crowd));
  if (workload.light_bots > 0 &&
      (workload.kind != Kind::steady || request.subject != Subject::game))
    throw CLI::ValidationError("--light-bots", "they play only in the standard world");
  if (workload.light_bots >= workload.players)
    throw CLI::ValidationError("--light-bots", "at least one of the players must be a full bot");
  if (request.subject == Subject::counts && workload.threads > 1)
    throw CLI::ValidationError("--threads", "--counts follows one thread only");
}

}  // namespace

tl::expected<BenchOptions, int> read_request(int argc, char** argv) {
  BenchOptions request{.arguments = {argv + 1, argv + argc}};
  Sizes sizes;
  CLI::App app("Measures the server's tick under a crowd of bots, against bare encrypted sockets.",
               "patina-bench");
  add_workload_flags(app, request.workload, sizes);
  app.add_flag_callback("--no-floor", [&] { request.floor = false; }, "Leave out the floor");
  app.add_flag("--json", request.json, "Print the figures as one line of JSON");
  add_modes(app, request);
  add_scale_flags(app, request);
  try {
    app.parse(argc, argv);
    fill_in(request, sizes);
    check(request);
  } catch (const CLI::ParseError& error) {
    return tl::unexpected(app.exit(error) == 0 ? 0 : 2);
  }
  return request;
}

}  // namespace patina

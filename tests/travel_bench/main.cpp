// patina-travel-bench: measures journeys between real servers, on a PostgreSQL of its own.

#include <cstdio>
#include <regex>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <nlohmann/json.hpp>

#include "client/bot/swarm.hpp"
#include "common/steady_now.hpp"
#include "server/cluster/journal.hpp"
#include "server/cluster/postgres.hpp"
#include "server/cluster/registration.hpp"
#include "server/ops/http.hpp"
#include "tests/cluster_kit/real_cluster.hpp"
#include "tests/cluster_kit/travel_pack.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;

constexpr int timed_journeys = 20;
constexpr int stored_characters = 100'000;
constexpr int busy_worlds = 8;

void run_until(const std::function<bool()>& is_done) {
  for (const Time deadline = steady_now() + patience; !is_done();
       std::this_thread::sleep_for(1ms)) {
    if (steady_now() > deadline) throw std::runtime_error("a journey has not ended");
  }
}

// 22 items: a gun, and a backpack with 20 more.
void equip(RealWorld& world, const std::string& who) {
  world.value("give " + who + " magnum");
  const std::string bag = world.value("give " + who + " backpack");
  std::string commands = "request " + who + " wear " + bag + "\n";
  for (int count = 0; count < 20; ++count)
    commands += "give " + bag + (count < 15 ? " gem\n" : " nail\n");
  world.server->write(commands);
  for (auto left = std::ranges::count(commands, '\n'); left > 0; --left) {
    const std::string answer = world.server->read_line(Process::Stream::output);
    if (!answer.starts_with(R"({"ok":true)")) throw std::runtime_error(answer);
  }
}

// From the request at a portal until the client plays in the other world.
void time_journeys(RealWorld& camp, RealWorld& ruin) {
  const auto client = connect_traveller(camp.server->address(), {"ada"});
  const auto plays_after = [&](std::uint64_t attempt) {
    client->update(steady_now());
    return client->attempts() > attempt && client->client().state() == Client::State::playing;
  };
  run_until([&] { return plays_after(0); });
  equip(camp, "ada");
  const std::array gates{camp.value("spawn gate 20 20"), ruin.value("spawn way_back 20 20")};
  camp.value("teleport ada 20 20");
  std::vector<Time> times;
  for (std::size_t count = 0; count < timed_journeys; ++count) {
    run_until([&, until = steady_now() + 1s] { return plays_after(0) && steady_now() > until; });
    const Time start = steady_now();
    (count % 2 == 0 ? camp : ruin).value("request ada interact " + gates[count % 2]);
    run_until([&, attempt = client->attempts()] { return plays_after(attempt); });
    times.push_back(steady_now() - start);
  }
  client->leave();
  std::ranges::sort(times);
  fmt::print("from the portal to playing: {:.2f} s at the median of {}, and {:.2f} s at most\n",
             to_seconds(times[times.size() / 2]), times.size(), to_seconds(times.back()));
}

// How many ticks have taken no more than each bound, in seconds.
std::map<double, std::int64_t> tick_times(const RealWorld& world) {
  std::smatch match;
  const std::string log = world.server->text(Process::Stream::errors);
  std::regex_search(log, match, std::regex("/status at http://(.*)"));
  std::string page =
      send_http(resolve_server(match.str(1)).value(), {.path = "/metrics"}, patience)->body;
  const std::regex bucket(R"re(patina_tick_duration_seconds_bucket\{le="([^"]+)"\} (\d+))re");
  std::map<double, std::int64_t> counts;
  for (; std::regex_search(page, match, bucket); page = match.suffix())
    counts[std::stod(match[1])] = std::stoll(match[2]);
  return counts;
}

void report_ticks(const RealWorld& world, const std::map<double, std::int64_t>& before) {
  std::map<double, std::int64_t> counts = tick_times(world);
  for (auto& [bound, count] : counts) count -= before.at(bound);
  const std::int64_t all = counts.rbegin()->second;
  const auto longest = std::ranges::find(counts, all, &decltype(counts)::value_type::second);
  fmt::print("  {}: {} of {} ticks overran, and none took over {:.0f} ms\n", world.name,
             all - std::prev(counts.upper_bound(0.0334))->second, all, longest->first * 1000);
}

void send_a_crowd(RealWorld& camp, RealWorld& ruin, std::size_t players) {
  if (const Result<> allowed = allow_sockets(2 * players); !allowed)
    throw std::runtime_error(allowed.error());
  Swarm swarm({.server = resolve_server(camp.server->address()).value(),
               .count = players,
               .reconnect = true});
  swarm.stand_still(true);
  std::atomic<std::size_t> joins = 0;
  const std::jthread bots([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      swarm.advance();
      joins = swarm.record().connected + swarm.record().reconnects;
    }
  });
  run_until([&] { return joins >= players; });
  std::string commands;
  for (const auto& player : nlohmann::json::parse(camp.value("players"))) {
    equip(camp, player["id"].dump());
    commands += "travel " + player["id"].dump() + " ruin\n";
  }
  camp.value("save");

  const std::array before{tick_times(camp), tick_times(ruin)};
  const Time start = steady_now();
  camp.server->write(commands);
  run_until([&] { return joins >= 2 * players; });
  fmt::print("{} players who leave at once all play again after {:.2f} s\n", players,
             to_seconds(steady_now() - start));
  report_ticks(camp, before[0]);
  report_ticks(ruin, before[1]);
}

// Without simulations: each world posts so many journeys a transaction to the next, and claims its
// own.
void load_database(const PostgresProcess& postgres, const Journey& sample, int batch) {
  constexpr Time duration = 10s;
  const auto name_of = [batch](int number) {
    return fmt::format("load{}-{}", batch, number % busy_worlds);
  };
  std::list<Registration> worlds;
  std::vector<std::vector<directory::Resident>> residents(busy_worlds);
  for (int number = 0; number < busy_worlds; ++number) {
    Registration& world =
        worlds.emplace_back(open_postgres(postgres.url()),
                            ClusterOptions{.world = name_of(number), .lease_seconds = 600}, "");
    world.take_over({}).value();
    for (int count = 0; count < stored_characters / busy_worlds; ++count) {
      const std::string name = fmt::format("{}-{}", name_of(number), count);
      residents[static_cast<std::size_t>(number)].push_back({fmt::format("{:0>64}", name), name});
    }
    world.database().begin(Database::Isolation::read_committed);
    directory::enrol(world.database(), name_of(number),
                     residents[static_cast<std::size_t>(number)]);
    world.database().commit();
  }

  std::atomic<std::int64_t> arrivals = 0;
  const Time end = steady_now() + duration;
  const auto work = [&](Registration& world, int number) {
    const auto& own = residents[static_cast<std::size_t>(number)];
    SyncRequest request;
    for (Journey journey = sample; steady_now() < end;) {
      auto handover = std::make_shared<Handover>();
      for (int count = 1; count <= batch; ++count) {
        journey.source = name_of(number);
        journey.destination = name_of(number + 1);
        journey.party = journey.departure = request.posted.number + count;
        journey.identity = own[static_cast<std::size_t>(journey.departure) % own.size()].identity;
        handover->departures.push_back(journey);
      }
      request.handover = handover;
      request.players.clear();
      for (const Journey& left : handover->departures) request.players.push_back({left.identity});
      const SyncReply reply = world.sync(request).value();
      request.posted.number = reply.posted;
      request.arrived.number += std::ssize(reply.arrivals);
      arrivals += std::ssize(reply.arrivals);
    }
  };
  {
    std::vector<std::jthread> threads;
    for (Registration& world : worlds)
      threads.emplace_back(work, std::ref(world), static_cast<int>(threads.size()));
  }
  fmt::print("{} worlds that post {} a transaction: {:.0f} journeys a second\n", busy_worlds, batch,
             static_cast<double>(arrivals) / to_seconds(duration));
}

void measure_travel(std::size_t players) {
  const PostgresProcess postgres;
  TempFolder pack;
  const std::vector<std::string> flags{"--pack", write_travel_pack(pack), "--map",
                                       "empty",  "--http-port",           "0"};
  {
    RealWorld camp(postgres, "camp", flags);
    RealWorld ruin(postgres, "ruin", flags);
    time_journeys(camp, ruin);
    send_a_crowd(camp, ruin, players);
  }
  const auto database = open_postgres(postgres.url());
  database->begin(Database::Isolation::read_committed);
  const Journey sample = journal::departures_after(*database, "ruin", timed_journeys / 2 - 1).at(0);
  const SqlRow stored =
      database
          ->run(
              "SELECT (pg_column_size(packed) + pg_column_size(histories))::bigint FROM "
              "patina_journeys WHERE source = 'ruin' AND departure = $1",
              {sample.departure})
          .at(0);
  database->commit();
  fmt::print("a journey has {} bytes, and {} in the database\n",
             sample.character.size() + sample.histories.size(), stored.number(0));
  for (const int batch : {1, 16}) load_database(postgres, sample, batch);
}

}  // namespace
}  // namespace patina

int main(int argc, char** argv) try {
  std::size_t players = 200;
  CLI::App app{"Measures journeys between two real servers, on a PostgreSQL of its own."};
  app.add_option("players", players, "Who leave in one tick")
      ->check(CLI::Range(1, 4000))
      ->capture_default_str();
  CLI11_PARSE(app, argc, argv);
  if (!patina::PostgresProcess::is_installed())
    throw std::runtime_error(patina::PostgresProcess::missing);
  patina::measure_travel(players);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "patina-travel-bench: %s\n", error.what());
  return 1;
}

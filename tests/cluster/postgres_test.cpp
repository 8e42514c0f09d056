// Real servers on a real PostgreSQL, each of which is killed, paused, cut off and restored.

#include <csignal>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "common/random.hpp"
#include "common/steady_now.hpp"
#include "tests/cluster_kit/real_cluster.hpp"
#include "tests/cluster_kit/travel_pack.hpp"
#include "tests/process_kit/eventually.hpp"

namespace patina {
namespace {

using testing::HasSubstr;
using namespace std::chrono_literals;

constexpr auto server_log = Process::Stream::errors;

bool succeeds(RealWorld& world, std::string_view command) {
  return world.server->ask(command).starts_with(R"({"ok":true)");
}

class RealPostgres : public testing::Test {
 protected:
  void SetUp() override {
    if (!PostgresProcess::is_installed()) GTEST_SKIP() << PostgresProcess::missing;
    database.emplace();
    write_travel_pack(pack);
  }

  RealWorld& add(const char* name, std::vector<std::string> flags = {}) {
    flags.insert(flags.end(), {"--pack", pack.path(), "--map", "empty", "--lease-seconds", "2"});
    return worlds.emplace_back(*database, name, std::move(flags));
  }

  bool comes_about(const std::function<bool()>& holds) {
    return eventually([&] {
      for (const auto& client : clients) client->update(steady_now());
      return holds();
    });
  }

  // Each has a gem and 20 nails, and keeps playing.
  void add_players(RealWorld& world, int count) {
    for (int number = 0; number < count; ++number) {
      names.push_back(fmt::format("p{}", names.size()));
      clients.push_back(connect_traveller(world.server->address(), {names.back()}));
    }
    ASSERT_TRUE(comes_about([this] { return are_all_playing(); }));
    for (const std::string& name : std::span(names).last(static_cast<std::size_t>(count))) {
      world.value("give " + name + " gem");
      world.value("set " + world.value("give " + name + " nail") + " quantity 20");
    }
    world.value("save");
  }

  [[nodiscard]] bool are_all_playing() const {
    return std::ranges::all_of(clients, [](const auto& client) {
      return client->client().state() == Client::State::playing;
    });
  }

  // By asking each world, and not by the cluster's own audit.
  std::int64_t sum(std::string_view command) {
    std::int64_t all = 0;
    for (RealWorld& world : worlds) all += world.server ? std::stoll(world.value(command)) : 0;
    return all;
  }

  // The one that has this character, once exactly one has.
  RealWorld& settle(const std::string& name) {
    RealWorld* holder = nullptr;
    EXPECT_TRUE(comes_about([&] {
      const std::string where = worlds.front().server->ask("where " + name);
      for (RealWorld& world : worlds) {
        if (where.find(R"("world":")" + world.name) == std::string::npos) continue;
        holder = &world;
        return world.server->ask("get " + name + " leaving_for") == R"({"ok":true,"value":""})";
      }
      return false;
    })) << name;
    return holder != nullptr ? *holder : worlds.front();
  }

  void expect_all_once() {
    const auto count = std::ssize(names);
    EXPECT_TRUE(comes_about([&] { return sum("count player") >= count; }));
    EXPECT_EQ(sum("count player"), count);
    EXPECT_EQ(sum("total gem"), count);
    EXPECT_EQ(sum("total nail"), 20 * count);
  }

  nlohmann::json audit_all() {
    std::string answer;
    EXPECT_TRUE(comes_about([&] {
      answer = worlds.front().server->ask("cluster audit");
      return answer.find("has failed") == std::string::npos &&
             answer.find("not answered") == std::string::npos;
    }));
    EXPECT_THAT(answer, HasSubstr(R"("ok":true)"));
    return nlohmann::json::parse(answer)["value"];
  }

  TempFolder pack;
  std::optional<PostgresProcess> database;
  std::list<RealWorld> worlds;
  std::vector<std::string> names;
  std::vector<std::unique_ptr<Connection>> clients;
};

TEST_F(RealPostgres, AClientFollowsItsCharacterAndEachWorldReplaysAlone) {
  TempFolder recordings;
  RealWorld& camp = add("camp", {"--record", recordings.path() / "camp"});
  RealWorld& town = add("town", {"--record", recordings.path() / "town"});
  add_players(camp, 1);
  ASSERT_TRUE(comes_about([&] { return succeeds(camp, "travel p0 town"); }));
  ASSERT_TRUE(comes_about([&] { return town.value("players") != "[]" && are_all_playing(); }));
  EXPECT_EQ(clients[0]->client().mirror().carried_by(clients[0]->client().avatar()).size(), 2U);
  EXPECT_THAT(camp.value("where p0"), HasSubstr(R"("world":"town")"));
  EXPECT_EQ(audit_all()["totals"]["own:nail"], 20);

  for (RealWorld& world : worlds) {
    world.server->signal(SIGTERM);
    const Outcome stopped = world.server->wait();
    EXPECT_EQ(stopped.status, 0);
    EXPECT_THAT(stopped.errors, testing::Not(HasSubstr(PostgresProcess::password)));
    EXPECT_THAT(
        run({{program_path("patina-server"), "replay", recordings.path() / world.name}}).output,
        HasSubstr("every hash agrees"));
  }
}

TEST_F(RealPostgres, ThePasswordIsInNoError) {
  const std::string secret = "hunter2";
  for (const char* pattern :
       {"postgresql://patina:{0}@127.0.0.1:{1}/postgres",
        "postgresql://patina:x@{0}@127.0.0.1:{1}/postgres",
        "postgresql://patina:{0}/x@127.0.0.1:{1}/postgres",
        "postgresql://patina:%zz{0}@127.0.0.1:{1}/postgres",
        "postgres:/patina:{0}@127.0.0.1:{1}/postgres", "postgresql://127.0.0.1:{0}/postgres"}) {
    const std::string url = fmt::format(fmt::runtime(pattern), secret, database->port());
    Process server({{program_path("patina-server"), "--bind", "127.0.0.1", "--port", "0", "--world",
                     "camp", "--cluster", url}});
    ASSERT_TRUE(eventually([&] {
      return !server.running() ||
             server.text(server_log).find("authentication failed") != std::string::npos;
    }));
    if (server.running()) server.signal(SIGTERM);
    const Outcome outcome = server.wait();
    EXPECT_NE(outcome.status, 0);
    EXPECT_THAT(outcome.errors + outcome.output, testing::Not(HasSubstr(secret)));
  }
  EXPECT_THAT(
      run({{program_path("patina-server"), "--print-config", "--world", "camp", "--cluster",
            database->url()}})
          .output,
      testing::AllOf(HasSubstr("cluster = "), testing::Not(HasSubstr(PostgresProcess::password))));
}

TEST_F(RealPostgres, KillingTheSourceTheDestinationOrTheDatabaseAtAnyStepLeavesOneCharacter) {
  using Moment = TcpRelay::Moment;
  RealWorld& camp = add("camp");
  RealWorld& town = add("town");
  add_players(camp, 1);
  clients.clear();
  constexpr std::array moments{Moment::before_statement, Moment::before_commit,
                               Moment::after_commit};
  // Before the source has saved, three in its transaction, three in the destination's, and before
  // and after that has saved.
  for (std::size_t step = 0; step < 9; ++step) {
    for (int victim = 0; victim < 3; ++victim) {
      SCOPED_TRACE(fmt::format("step {}, victim {}", step, victim));
      RealWorld& source = settle("p0");
      RealWorld& destination = &source == &camp ? town : camp;
      source.value("save");
      TcpRelay& relay = (step < 4 ? source : destination).relay;
      if (step >= 1 && step < 7)
        relay.stop_at(step < 4 ? "INSERT INTO patina_journeys" : "SET arrival = $1",
                      moments[(step - 1) % 3]);
      ASSERT_TRUE(comes_about([&] { return succeeds(source, "travel p0 " + destination.name); }));
      ASSERT_TRUE(comes_about([&] {
        return step == 0 || (step < 7 ? relay.is_stopped() : succeeds(destination, "get p0 x"));
      }));
      if (step == 8) destination.value("save");

      victim == 2 ? database->kill() : (victim == 0 ? source : destination).kill();
      relay.mend();
      victim == 2 ? database->start() : (victim == 0 ? source : destination).start();
      settle("p0");
      expect_all_once();
    }
  }
  audit_all();
}

TEST_F(RealPostgres, ATransientWorldThatIsPausedPastItsLeaseLosesItsGuestsAndStops) {
  RealWorld& camp = add("camp");
  RealWorld& ruin = add("ruin", {"--transient"});
  add_players(camp, 3);
  ASSERT_TRUE(comes_about([&] { return succeeds(camp, "travel p0 ruin p1 p2"); }));
  ASSERT_TRUE(comes_about([&] { return ruin.value("total gem") == "3" && are_all_playing(); }));
  ruin.server->signal(SIGSTOP);
  ASSERT_TRUE(comes_about([&] { return camp.value("total gem") == "3"; }));
  ruin.server->signal(SIGCONT);
  const Outcome stopped = ruin.server->wait();
  EXPECT_EQ(stopped.status, 1);
  EXPECT_THAT(stopped.errors, HasSubstr("its guests have gone home"));
  ruin.kill();
  EXPECT_TRUE(
      comes_about([&] { return nlohmann::json::parse(camp.value("players")).size() == 3; }));
  expect_all_once();
}

TEST_F(RealPostgres, AfterAThousandJourneysUnderFaultsEveryItemIsInOneWorld) {
  for (const char* name : {"camp", "town", "isle"}) add_players(add(name), 12);
  clients.resize(4);
  std::vector<RealWorld*> all;
  TempFolder backups;
  for (RealWorld& world : worlds) {
    all.push_back(&world);
    world.value("backup " + (backups.path() / world.name).string());
  }
  Random random(1);
  const auto any_world = [&]() -> RealWorld& { return *all[random.below(all.size())]; };
  const auto send_everyone = [&](const RealWorld* but = nullptr) {
    for (RealWorld& world : worlds) {
      if (&world == but) continue;
      for (const std::string& name : names)
        world.server->write("travel " + name + " " + any_world().name + "\n");
      for (std::size_t left = names.size(); left > 0; --left)
        world.server->read_line(Process::Stream::output);
    }
    const Time until = steady_now() + 1ms * random.below(300);
    comes_about([&] { return steady_now() > until; });
  };
  const auto journeys = [&] {
    std::int64_t count = 0;
    const auto answer = nlohmann::json::parse(worlds.front().server->ask("cluster"));
    for (const auto& world : answer.value("/value/worlds"_json_pointer, nlohmann::json::array()))
      count += world.value("departures", 0);
    return count;
  };

  int round = 0;
  for (; round < 10 || journeys() < 1000; ++round) {
    ASSERT_LT(round, 200);
    for (int count = 0; count < 6; ++count) send_everyone();
    RealWorld& victim = any_world();
    const int fault = round % 5;
    if (fault == 0 || fault == 1) {
      victim.kill();
      if (fault == 1) victim.restore(backups.path() / victim.name);
      send_everyone(&victim);
      victim.start();
    } else if (fault == 2) {
      database->kill();
      send_everyone();
      database->start();
    } else {
      fault == 3 ? victim.server->signal(SIGSTOP) : victim.relay.stop();
      for (const Time until = steady_now() + 3s; steady_now() < until;) send_everyone(&victim);
      fault == 3 ? victim.server->signal(SIGCONT) : victim.relay.mend();
    }
  }
  RecordProperty("faults", round);
  for (const std::string& name : names) settle(name);
  expect_all_once();
  const nlohmann::json audit = audit_all();
  EXPECT_EQ(audit["totals"]["own:gem"], 36);
  EXPECT_EQ(audit["totals"]["own:nail"], 720);
  EXPECT_TRUE(comes_about([this] { return are_all_playing(); }));
}

}  // namespace
}  // namespace patina

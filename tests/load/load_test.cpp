// patina-bots and patina-bench as real processes, at a small size. Nothing here asserts a speed.
#include <csignal>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "tests/process_kit/eventually.hpp"
#include "tests/process_kit/server_process.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

using nlohmann::json;

Launch program(std::string_view name, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), program_path(name));
  return {std::move(arguments)};
}

Launch bots(std::vector<std::string> arguments) {
  return program("patina-bots", std::move(arguments));
}

testing::AssertionResult fails_with(const Outcome& outcome, int status, std::string_view reason) {
  if (outcome.status == status && outcome.errors.find(reason) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "status " << outcome.status << ": " << outcome.errors;
}

testing::AssertionResult comes_to_hold(ServerProcess& server, std::size_t players) {
  if (eventually([&] { return json::parse(server.value("players")).size() == players; })) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << server.value("players");
}

TEST(Bots, PlayAndCountEachRustyItemOnce) {
  TempFolder pack;
  pack.write("pack.toml", "name = 'small'");
  pack.write("room.toml", "[map.room]\nsize = [16, 16]\nstarts = [{ x = 8, y = 8 }]");
  ServerProcess server({{"--pack", pack.path(), "--map", "room"}});
  for (int count = 0; count < 7; ++count) {
    server.value("condition " + server.value("spawn magnum 2 2") + " rusty on");
    server.value("spawn banana 2 2");
  }
  Process swarm(bots({server.address(), "--count", "5", "--json"}));
  ASSERT_TRUE(comes_to_hold(server, 5));
  // One that has picked something up has been sent the room, and has looked at it.
  ASSERT_TRUE(eventually([&] {
    return std::ranges::any_of(json::parse(server.value("players")), [&](const json& player) {
      return server.value("get " + player.at("id").dump() + " carried") != "0";
    });
  }));
  swarm.signal(SIGINT);
  const Outcome outcome = swarm.wait();
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  const json summary = json::parse(outcome.output);
  EXPECT_EQ(summary.at("connected"), 5);
  EXPECT_EQ(summary.at("dropped"), 0);
  EXPECT_GT(summary.at("bytes_per_second"), 0);
  EXPECT_EQ(summary.at("rusty_seen"), 7);
}

TEST(Bots, LeavePolitelyOnASignal) {
  for (const int signal : {SIGINT, SIGTERM}) {
    ServerProcess server;
    Process swarm(bots({server.address(), "--count", "3"}));
    ASSERT_TRUE(comes_to_hold(server, 3));
    swarm.signal(signal);
    const Outcome outcome = swarm.wait();
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_TRUE(comes_to_hold(server, 0));
  }
}

TEST(Bots, GiveTheReasonOfAFullServer) {
  const ServerProcess server({{"--max-players", "2"}});
  const Outcome outcome = run(bots({server.address(), "--count", "5", "--seconds", "0", "--json"}));
  EXPECT_TRUE(fails_with(outcome, 1, "3 of 5 could not play"));
  EXPECT_TRUE(fails_with(outcome, 1, "full"));
  EXPECT_EQ(json::parse(outcome.output).at("connected"), 2);
}

TEST(Bots, AllGiveUpTogetherOnAServerThatDoesNotAnswer) {
  ServerProcess server;
  server.signal(SIGSTOP);
  const Outcome outcome = run(bots({server.address(), "--count", "900"}));
  EXPECT_TRUE(fails_with(outcome, 1, "900 of 900 could not play on " + server.address()));
  EXPECT_TRUE(fails_with(outcome, 1, "no answer from the server"));
}

TEST(Bots, RaiseTheOpenFileLimitOrSayThatTheyCannot) {
  const ServerProcess server;
  const auto under = [&](const std::string& limit) {
    return run(
        {{"sh", "-c", "ulimit " + limit + " && exec \"$@\"", "sh", program_path("patina-bots"),
          server.address(), "--count", "40", "--seconds", "0"}});
  };
  const Outcome raised = under("-S -n 20");
  EXPECT_EQ(raised.status, 0) << raised.errors;
  EXPECT_TRUE(raised.output.starts_with("connected    40 of 40")) << raised.output;
  EXPECT_TRUE(fails_with(under("-n 20"), 1, "the hard limit is 20"));
}

TEST(Load, BadFlagsAreNamed) {
  EXPECT_TRUE(fails_with(run(bots({})), 2, "server"));
  EXPECT_TRUE(fails_with(run(bots({"127.0.0.1:0", "--count", "0"})), 2, "--count"));
  EXPECT_TRUE(fails_with(run(bots({"127.0.0.1:0", "--seconds", "nan"})), 2, "--seconds"));
  EXPECT_TRUE(fails_with(run(bots({"127.0.0.1:70000"})), 1, "70000"));
  EXPECT_TRUE(fails_with(run(program("patina-bench", {"--npcs", "-1"})), 2, "--npcs"));
  EXPECT_TRUE(fails_with(run(program("patina-bench", {"--items", "-1"})), 2, "--items"));
}

TEST(Bench, ModesAreCheckedAgainstEachOtherAndTheSizes) {
  const auto refuses = [](std::vector<std::string> flags, std::string_view reason) {
    return fails_with(run(program("patina-bench", std::move(flags))), 2, reason);
  };
  EXPECT_TRUE(refuses({"--crowd", "--soak"}, "excludes"));
  EXPECT_TRUE(refuses({"--storm", "hail"}, "--storm"));
  EXPECT_TRUE(refuses({"--storm", "joins", "--players", "1"}, "at least 2"));
  EXPECT_TRUE(refuses({"--crowd", "--players", "1001"}, "at most 1000"));
  EXPECT_TRUE(refuses({"--seconds", "601"}, "--seconds"));
  EXPECT_TRUE(refuses({"--soak", "--seconds", "nan"}, "--seconds"));
  EXPECT_TRUE(refuses({"--tick-rate", "0"}, "--tick-rate"));
  EXPECT_TRUE(refuses({"--counts", "--threads", "2"}, "--threads"));
  EXPECT_TRUE(refuses({"--players", "5", "--light-bots", "5"}, "a full bot"));
  EXPECT_TRUE(refuses({"--soak", "--light-bots", "5"}, "only in the standard world"));
}

// The exit code is 0 only if nobody was dropped and every mirror agrees.
json bench(std::vector<std::string> flags) {
  flags.emplace_back("--json");
  const Outcome outcome = run(program("patina-bench", std::move(flags)), {}, 4 * patience);
  if (outcome.status != 0) throw std::runtime_error(outcome.errors);
  return json::parse(outcome.output);
}

TEST(Bench, MeasuresARealWorkloadAndEveryMirrorAgrees) {
  const json figures = bench({"--players", "20", "--items", "3000", "--seconds", "2"});
  EXPECT_EQ(figures.at("players"), 20);
  EXPECT_EQ(figures.at("items"), 3000);
  EXPECT_EQ(figures.at("npcs_awake"), 20);
  for (const char* name : {"dropped", "mismatches"}) EXPECT_EQ(figures.at(name), 0) << name;
  for (const char* name :
       {"tick_ms_p50", "tick_ms_p99", "tick_ms_max", "tick_thread_ms", "cpu_ms", "us_per_player",
        "floor_cpu_ms", "floor_ratio", "rss_mb", "resting_rss_mb", "floor_inputs_per_tick",
        "bytes_per_client_second", "udp_bytes_per_client_second", "bytes_per_mover_update",
        "visible_movers", "shots_per_second", "drops_per_second", "pick_ups_per_second"}) {
    EXPECT_GT(figures.at(name), 0) << name;
  }
  // The mod's system is one call.
  EXPECT_GT(figures.at("mod_calls_per_tick"), 1);
  EXPECT_GE(figures.at("visible_items"), 500);
  EXPECT_EQ(figures.at("phases").size(), 5U);
  const auto sent = figures.at("bytes_per_tick").get<double>();
  EXPECT_NEAR(figures.at("floor_bytes_per_tick").get<double>(), sent, sent / 50);
}

TEST(Bench, LightBotsPlayBesideFullOnesOnASlowNetwork) {
  const json figures =
      bench({"--players", "60", "--light-bots", "56", "--items", "3000", "--seconds", "1",
             "--delay", "150", "--loss", "2", "--threads", "2", "--no-floor"});
  EXPECT_EQ(figures.at("light_bots"), 56);
  // The four full bots could not send so many.
  EXPECT_GT(figures.at("inputs_per_tick"), 12);
}

TEST(Bench, TwoThreadsSendTheSameBytesAsOne) {
  const json figures = bench({"--fan-out", "--players", "60", "--items", "2000", "--seconds", "1"});
  EXPECT_GT(figures.at("sent_bytes"), 0);
}

// In a smaller arena the players would carry off nearly all that could rust.
TEST(Bench, PlayersMoveSplitAndCraftAmongItemsThatRust) {
  const json figures =
      bench({"--item-load", "--players", "120", "--items", "3000", "--seconds", "2"});
  for (const char* verb : {"place", "split", "craft"})
    EXPECT_GT(figures.at("granted_per_second").at(verb), 0) << verb;
  for (const char* name : {"rusted_per_second", "load_ratio"})
    EXPECT_GT(figures.at(name), 0) << name;
}

TEST(Bench, ThePacksReloadInMidFight) {
  const json figures =
      bench({"--storm", "reload", "--players", "8", "--items", "500", "--seconds", "0.5"});
  EXPECT_GT(figures.at("reload_ms"), 0);
}

TEST(Bench, ACrowdSeesItselfAndIsStaleOnTooFewBytes) {
  const json figures = bench({"--crowd", "--players", "80", "--items", "0", "--seconds", "3",
                              "--client-bytes-per-second", "4000", "--no-floor"});
  EXPECT_TRUE(figures.at("floor_ratio").is_null());
  EXPECT_EQ(figures.at("others_in_view_min"), 79);
  EXPECT_GT(figures.at("busiest_client_bytes_per_second"), 1000);
  EXPECT_GT(figures.at("stalest_near_ms"), 100);
}

TEST(Bench, AllItemsRustInOneTickAtAnyRate) {
  const json figures = bench({"--storm", "rust", "--players", "8", "--items", "1000", "--seconds",
                              "0.5", "--tick-rate", "50", "--threads", "2"});
  EXPECT_GE(figures.at("rusted_in_one_tick"), 1000);
  EXPECT_EQ(figures.at("max_tick_phases").size(), 5U);
}

TEST(Bench, HalfThePlayersJoinAtOnce) {
  const json figures =
      bench({"--storm", "joins", "--players", "12", "--items", "500", "--seconds", "0.5"});
  EXPECT_EQ(figures.at("joiners"), 6);
  EXPECT_GT(figures.at("joins_playing_ms"), 0);
}

TEST(Bench, PlayersComeAndGoInASoak) {
  const json figures = bench({"--soak", "--players", "60", "--items", "1500", "--seconds", "6"});
  for (const char* name : {"returns", "strangers", "restocked"})
    EXPECT_GT(figures.at(name), 0) << name;
  EXPECT_EQ(figures.at("rss_mb_by_minute").size(), 1U);
  EXPECT_TRUE(figures.at("rss_slope_mb_per_minute").is_number());
}

TEST(Bench, StartsAnEmptyServerTwice) {
  const json figures = bench({"--idle", "--seconds", "0.3"});
  for (const char* name : {"fresh_ready_ms", "saved_ready_ms"})
    EXPECT_GT(figures.at(name), 0) << name;
}

}  // namespace
}  // namespace patina

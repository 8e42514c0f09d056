// /healthz, /metrics and /status, the watchdog, and the files in deploy/ that depend on them.

#include <csignal>
#include <set>

#include <gmock/gmock.h>
#include <netinet/in.h>
#include <nlohmann/json.hpp>
#include <sys/resource.h>

#include "common/os/whole_file.hpp"
#include "server/ops/report.hpp"
#include "tests/ops/operated.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;
using nlohmann::json;
using testing::HasSubstr;
using testing::StartsWith;

std::string shipped(const std::string& file) { return PATINA_SOURCE_DIR "/" + file; }
std::string text_of(const std::string& file) {
  return read_whole_text(shipped(file), 1U << 20U).value();
}

Descriptor dial(Address address, std::string_view bytes) {
  Descriptor line(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in place{AF_INET, htons(address.port), {address.host}, {}};
  EXPECT_EQ(connect(line.number(), reinterpret_cast<const sockaddr*>(&place), sizeof place), 0);
  EXPECT_TRUE(write_all(line.number(), bytes));
  return line;
}

std::string all_from(const Descriptor& line) {
  std::string text;
  for (char byte = 0; read(line.number(), &byte, 1) == 1;) text += byte;
  return text;
}

TEST(Http, CountsItemsByWhereTheyAreAlsoAfterAReload) {
  Operated game;
  for (const char* command :
       {"player ada 5 5", "give ada magnum", "give ada banana", "give ada knife",
        "spawn rifle 20 20", "spawn guard 80 80", "reload"}) {
    game.server.value(command);
  }
  const json status = json::parse(game.get("/status").body);
  EXPECT_EQ(status["map"], "empty");
  EXPECT_EQ(status["healthy"], true);
  EXPECT_EQ(status["items"], json({{"ground", 1}, {"stored", 2}, {"equipped", 1}}));
  game.server.value("despawn ada");
  EXPECT_EQ(game.metric("patina_items{location=\"ground\"}"), 4);
  EXPECT_EQ(game.metric("patina_items{location=\"stored\"}"), 0);
  EXPECT_EQ(game.metric("patina_reloads_total"), 1);
}

TEST(Http, CountsPlayersTrafficTicksAndWhatModsDo) {
  TempFolder mod;
  mod.write("pack.toml", "name = 'shaky'");
  mod.write("main.lua", R"(function on_script_loaded()
    patina.schedule("Update"):add(patina.system("fall", function() error("down") end))
  end)");
  Operated game({{"--pack", mod.path()}});
  Process bots(game.bots(3));
  EXPECT_TRUE(eventually([&] { return game.metric("patina_players") == 3; }));
  EXPECT_TRUE(eventually([&] { return game.metric("patina_deltas_total") > 0; }));
  for (const char* series :
       {"patina_network_bytes_total{direction=\"sent\"}", "patina_tick_duration_seconds_sum",
        "patina_phase_duration_seconds_count{phase=\"simulate\"}", "patina_saves_total",
        "patina_mod_seconds_total{mod=\"shaky\"}", "process_resident_memory_bytes"}) {
    EXPECT_GT(game.metric(series), 0) << series;
  }
  EXPECT_EQ(game.metric("patina_mod_errors_total{mod=\"shaky\"}"), 1);
  EXPECT_EQ(game.metric("patina_characters"), 3);
  EXPECT_EQ(game.metric("patina_accepts_newcomers"), 1);
}

TEST(Http, RefusesWhatItDoesNotServeAndIdleCallersKeepNobodyOut) {
  Operated game;
  std::vector<Descriptor> idle(RequestServer::max_callers + 10);
  for (Descriptor& line : idle) line = dial(game.http, "GET /met");
  EXPECT_EQ(game.get("/healthz?probe=1").body, "ok\n");
  EXPECT_EQ(all_from(idle.front()), "");
  EXPECT_EQ(game.get("/").status, 404);
  EXPECT_EQ(send_http(game.http, {"POST", "/status", "{}"}, patience).value().status, 405);
  EXPECT_THAT(all_from(dial(game.http, "\xFF\r\n\r\n")), StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(all_from(dial(game.http, std::string(20'000, 'x'))), StartsWith("HTTP/1.1 431"));
  EXPECT_THAT(all_from(dial(game.http, "GET /healthz HTTP/1.0\r\nRange: bytes=0-,0-\r\n\r\n")),
              testing::EndsWith("\r\n\r\nok\n"));
  EXPECT_THAT(all_from(dial(game.http, "HEAD /healthz HTTP/1.1\r\n\r\n")),
              testing::AllOf(HasSubstr("Content-Length: 3\r\n"), testing::EndsWith("\r\n\r\n")));
}

TEST(Http, IsOnLoopbackAndAPortInUseStopsTheStart) {
  const Operated game;
  EXPECT_THAT(game.server.text(logs), HasSubstr("http://127.0.0.1:"));
  const Outcome second = run_program({"--bind", "127.0.0.1", "--port", "0", "--no-save",
                                      "--http-port", std::to_string(game.http.port)});
  EXPECT_EQ(second.status, 1);
  EXPECT_THAT(second.errors, HasSubstr(to_string(game.http) + ": the port is in use"));
}

TEST(Health, FailsWhileSavesDoAndThenRecovers) {
  Operated game({{"--stall-seconds", "1"}});
  const auto allow_files_of = [&](rlim_t bytes) {
    const rlimit limit{bytes, RLIM_INFINITY};
    ASSERT_EQ(prlimit(game.server.pid(), RLIMIT_FSIZE, &limit, nullptr), 0);
  };
  allow_files_of(1);
  ASSERT_TRUE(eventually([&] { return game.get("/healthz").body.ends_with("are not saved\n"); }));
  EXPECT_EQ(game.get("/healthz").status, 503);
  EXPECT_EQ(game.health().status, 1);
  EXPECT_GT(game.metric("patina_save_lag_seconds"), 2);
  EXPECT_GT(game.metric("patina_failed_saves_total"), 0);

  allow_files_of(RLIM_INFINITY);
  EXPECT_TRUE(eventually([&] { return game.health().status == 0; }));
  const Arguments over_http{"health", "--http-port", std::to_string(game.http.port)};
  EXPECT_TRUE(eventually([&] { return run_program(over_http).output == "ok\n"; }));
}

TEST(Health, ATickThatHangsIsNamedByItsSystemAndEveryPageStillAnswers) {
  TempFolder folder;
  Operated game({{"--stall-seconds", "1", "--pack", write_hanging_mod(folder)}});
  game.server.value("reload");
  game.server.value("hang");
  EXPECT_THAT(game.server.read_line(logs, "system 'tar:pit"), HasSubstr("watchdog: tick "));
  EXPECT_EQ(game.get("/healthz").status, 503);
  EXPECT_EQ(game.metric("patina_healthy"), 0);
  EXPECT_EQ(json::parse(game.get("/status").body)["healthy"], false);
  EXPECT_THAT(game.health().errors, HasSubstr("phase 'simulate'"));
}

TEST(TickStats, WaitingForTheNextTickIsNoStall) {
  TickStats tick_stats(1s);
  tick_stats.start({1}, {}, 0s);
  tick_stats.enter(Phase::receive, 0s);
  tick_stats.enter(Phase::console, 1ms);
  EXPECT_EQ(tick_stats.health_line(1s), "ok");
  EXPECT_EQ(tick_stats.health_line(3s), "tick 1 has run for 3.0 s, and is in the phase 'console'");
  tick_stats.end_tick({.tick = Tick{1}}, 3s);
  EXPECT_EQ(tick_stats.health_line(5s), "ok");
  EXPECT_EQ(tick_stats.health_line(6s), "tick 2 is 2.0 s overdue");
  EXPECT_EQ(tick_stats.timings().phases[raw(Phase::receive)].counts[3], 1);
  EXPECT_EQ(tick_stats.timings().ticks.counts.back(), 1);
}

TEST(Health, AWorldWithoutRoomIsUnhealthyAndAFullServerOnlyClosed) {
  TickStats tick_stats(1s);
  tick_stats.start({1}, {.has_room = false}, 0s);
  EXPECT_THAT(tick_stats.health_line(0s), HasSubstr("no room for new players"));
  const auto accepts = [](const Heartbeat& beat) {
    const Report report{.profile = {.max_players = 2}, .beat = beat};
    return json::parse(as_status(report))["accepts_newcomers"].get<bool>();
  };
  EXPECT_TRUE(accepts({.players = 1}));
  EXPECT_FALSE(accepts({.players = 2}));
  EXPECT_FALSE(accepts({.has_room = false}));
}

Report with_awkward_names() {
  const std::string name = "a\"} 1\n\\ é\xFF";
  return {.profile = {"1", name}, .world_stats = {.mods = {{name}}}};
}

TEST(Report, NamesStayText) {
  EXPECT_THAT(as_metrics(with_awkward_names()), HasSubstr(R"({mod="a\"} 1?\\ é?"} 0)"));
  EXPECT_EQ(json::parse(as_status(with_awkward_names()))["map"], "a\"} 1\n\\ é\uFFFD");
}

TEST(Deploy, TheComposeFilePublishesUdpAndItsConfigLoads) {
  // Docker publishes past the host's firewall, and `attach` would pass Ctrl+C on to the server.
  EXPECT_THAT(text_of("docker-compose.yml"),
              HasSubstr("- \"${PUBLISH_ADDRESS:-127.0.0.1}:7777:7777/udp\""));
  EXPECT_THAT(text_of("docker-compose.yml"), testing::Not(HasSubstr("stdin_open")));
  EXPECT_THAT(text_of("Dockerfile"), HasSubstr("EXPOSE 7777/udp"));
  const Operated game({.variables = {{"PATINA_CONFIG", shipped("deploy/config/server.toml")}}});
  const Outcome checked = run_program({"check", "--config", shipped("deploy/config/server.toml")});
  EXPECT_THAT(checked.output, HasSubstr("house")) << checked.errors;
  EXPECT_EQ(game.health().output, "ok\n");
}

TEST(Deploy, TheAlertsAndTheDashboardNameOnlyMetricsThatExist) {
  const std::string metrics =
      as_metrics({.save_lag = 0s, .world_stats = {.mods = {{"a"}}, .cluster = ClusterStats{}}});
  const std::string queries = text_of("deploy/prometheus/alerts.yml") +
                              json::parse(text_of("deploy/grafana/dashboards/patina.json")).dump();
  std::set<std::string> names;
  for (std::size_t at = 0; (at = queries.find("patina_", at + 1)) != std::string::npos;)
    names.insert(queries.substr(at, queries.find_first_of(" [{\"\n", at) - at));
  EXPECT_GT(names.size(), 10);
  for (const std::string& name : names)
    EXPECT_THAT(metrics, testing::ContainsRegex("\n" + name + "[ {]"));
}

class RealPrometheus : public testing::Test {
 protected:
  void SetUp() override {
    if (run({{"sh", "-c", "command -v prometheus && command -v promtool"}}).status != 0)
      GTEST_SKIP() << "it needs: scripts/install-packages scraping";
  }

  static void expect_promtool_to_pass(Arguments arguments, std::string_view input = {}) {
    arguments.insert(arguments.begin(), "promtool");
    const Outcome outcome = run({arguments}, input);
    EXPECT_EQ(outcome.status, 0) << outcome.output << outcome.errors;
  }
};

TEST_F(RealPrometheus, AcceptsTheConfigAndEachAlertFires) {
  expect_promtool_to_pass({"check", "config", shipped("deploy/prometheus/prometheus.yml")});
  expect_promtool_to_pass({"test", "rules", shipped("deploy/prometheus/alerts_test.yml")});
  expect_promtool_to_pass({"check", "metrics"}, as_metrics(with_awkward_names()));
}

TEST_F(RealPrometheus, ScrapesAServerAndRunsTheDashboardsQueries) {
  Operated game({{"--pack", "frost"}});
  game.server.value("spawn magnum 10 10");
  expect_promtool_to_pass({"check", "metrics"}, game.get("/metrics").body);

  TempFolder folder;
  const std::string config = folder.write(
      "prometheus.yml", fmt::format("scrape_configs: [{{ job_name: patina, scrape_interval: 1s, "
                                    "static_configs: [{{ targets: ['{}'] }}] }}]",
                                    to_string(game.http)));
  Process prometheus(
      {.arguments = {"prometheus", "--config.file", config, "--storage.tsdb.path",
                     folder.path() / "series", "--web.listen-address", "127.0.0.1:0"}});
  const Address address = address_ending(prometheus.read_line(logs, "Listening on"));
  prometheus.read_line(logs, "Server is ready");
  const auto query = [&](const std::string& expression) {
    return run({{"promtool", "query", "instant", "http://" + to_string(address), expression}});
  };
  EXPECT_TRUE(
      eventually([&] { return query("sum(patina_items)").output.starts_with("{} => 1 "); }));

  const json dashboard = json::parse(text_of("deploy/grafana/dashboards/patina.json"));
  for (const json& panel : dashboard["panels"]) {
    for (const json& target : panel["targets"]) {
      std::string expression = target["expr"];
      for (std::size_t at = 0; (at = expression.find('$')) != std::string::npos;)
        expression.replace(at, expression.find(']', at) - at, "1m");
      EXPECT_EQ(query(expression).status, 0) << expression;
    }
  }
}

}  // namespace
}  // namespace patina

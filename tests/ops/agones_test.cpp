// A real server beside a mock of Agones's sidecar, which starts late, fails and hangs.

#include <csignal>

#include <gmock/gmock.h>
#include <httplib.h>

#include "common/steady_now.hpp"
#include "tests/cluster_kit/real_cluster.hpp"
#include "tests/ops/operated.hpp"

namespace patina {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* ready = "POST /ready {}";
constexpr const char* health = "POST /health {}";
constexpr const char* farewell = "POST /shutdown {}";
constexpr const char* allocation = "POST /allocate {}";

std::string count_of(int players) {
  return fmt::format(R"(PATCH /v1beta1/counters/players {{"count":"{}"}})", players);
}

class Sidecar {
 public:
  enum class Mood : std::uint8_t { sound, failing, hanging };

  // Holds the port, and refuses connections until `start`.
  Sidecar() {
    sockaddr_in place{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    socklen_t size = sizeof place;
    httplib::default_socket_options(reservation_.number());
    EXPECT_EQ(bind(reservation_.number(), reinterpret_cast<sockaddr*>(&place), size), 0);
    getsockname(reservation_.number(), reinterpret_cast<sockaddr*>(&place), &size);
    port_ = ntohs(place.sin_port);
    const auto handle = std::bind_front(&Sidecar::handle, this);
    http_.Get(".*", handle).Post(".*", httplib::Server::Handler(handle));
    http_.Patch(".*", httplib::Server::Handler(handle));
  }
  Sidecar(const Sidecar&) = delete;
  Sidecar& operator=(const Sidecar&) = delete;
  ~Sidecar() {
    become(Mood::sound);
    http_.stop();
  }

  [[nodiscard]] Launch beside(Arguments flags = {}) const {
    return {std::move(flags), {{"AGONES_SDK_HTTP_PORT", std::to_string(port_)}}};
  }

  void start() {
    thread_ = std::jthread([this] { http_.listen("127.0.0.1", port_); });
    ASSERT_TRUE(eventually([this] { return http_.is_running(); }));
  }
  void become(Mood mood, std::string state = "Scheduled") {
    const std::scoped_lock lock(mutex_);
    mood_ = mood;
    state_ = std::move(state);
    changed_.notify_all();
  }
  // How often this has come, whatever the answer was.
  int heard(const std::string& request) {
    const std::scoped_lock lock(mutex_);
    return heard_[request];
  }
  bool hears(const std::string& request) {
    return eventually([&] { return heard(request) > 0; });
  }
  bool hears_again(const std::string& request) {
    return eventually([&, before = heard(request)] { return heard(request) > before; });
  }

 private:
  void handle(const httplib::Request& request, httplib::Response& response) {
    std::unique_lock lock(mutex_);
    ++heard_[fmt::format("{} {} {}", request.method, request.path, request.body)];
    changed_.wait(lock, [this] { return mood_ != Mood::hanging; });
    response.status = mood_ == Mood::failing ? 500 : 200;
    response.set_content(
        fmt::format(
            R"({{"status":{{"state":"{}","address":"127.0.0.9","ports":[{{"name":"game","port":7654}}]}}}})",
            state_),
        "application/json");
  }

  Descriptor reservation_{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  int port_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
  Mood mood_ = Mood::sound;
  std::string state_ = "Scheduled";
  std::map<std::string, int> heard_;
  httplib::Server http_;
  std::jthread thread_;
};

TEST(Agones, ALateSidecarHearsOfReadinessPlayersAndTheEnd) {
  Sidecar sidecar;
  Operated game(sidecar.beside({"--stop-when-empty", "1"}));
  EXPECT_THAT(game.server.read_line(logs, "POST /ready failed"), HasSubstr("nothing listens"));
  sidecar.start();
  ASSERT_TRUE(sidecar.hears(count_of(0)));
  const int readies = sidecar.heard(ready);
  EXPECT_GT(readies, 0);
  EXPECT_TRUE(sidecar.hears_again(health));

  Process bots(game.bots(2));
  EXPECT_TRUE(sidecar.hears(count_of(2)));
  EXPECT_EQ(sidecar.heard(ready), readies);
  bots.signal(SIGTERM);
  game.server.read_line(logs, "stopping after 1 s without players");
  game.server.read_line(logs, "saved the world");
  game.server.read_line(logs, "Agones: shut down");
  EXPECT_EQ(game.server.wait().status, 0);
  EXPECT_GT(sidecar.heard(farewell), 0);
}

TEST(Agones, WhatFailsIsLoggedOnceAndTriedAgain) {
  Sidecar sidecar;
  sidecar.become(Sidecar::Mood::failing);
  sidecar.start();
  Operated game(sidecar.beside());
  ASSERT_TRUE(eventually([&] { return sidecar.heard("GET /gameserver ") >= 3; }));
  EXPECT_EQ(sidecar.heard(ready), 1) << "not again while its state is unknown";
  sidecar.become(Sidecar::Mood::sound);
  game.server.read_line(logs, "Agones: ready");
  const std::string log = game.server.text(logs);
  EXPECT_THAT(log, HasSubstr("POST /ready failed: status 500"));
  EXPECT_EQ(log.find("POST /ready failed"), log.rfind("POST /ready failed"));
  EXPECT_TRUE(sidecar.hears(count_of(0)));
}

TEST(Agones, AServerAllocatedMeanwhileIsNotOfferedAgain) {
  Sidecar sidecar;
  sidecar.become(Sidecar::Mood::hanging);
  sidecar.start();
  Operated game(sidecar.beside());
  game.server.read_line(logs, "POST /ready failed: no answer");
  sidecar.become(Sidecar::Mood::sound, "Allocated");
  ASSERT_TRUE(sidecar.hears(count_of(0)));
  EXPECT_EQ(sidecar.heard(ready), 1);
}

TEST(Agones, AServerThatIsAllocatedAndNeverJoinedStops) {
  Sidecar sidecar;
  sidecar.become(Sidecar::Mood::sound, "Ready");
  sidecar.start();
  Operated game(sidecar.beside({"--stop-when-empty", "1"}));
  ASSERT_TRUE(eventually([&] { return sidecar.heard("GET /gameserver ") >= 4; }));
  EXPECT_TRUE(game.server.running()) << "while it is only ready, it waits";
  EXPECT_EQ(sidecar.heard(allocation), 0);
  sidecar.become(Sidecar::Mood::sound, "Allocated");
  game.server.read_line(logs, "stopping after 1 s without players");
  EXPECT_TRUE(sidecar.hears(farewell));
}

TEST(Agones, ALastingWorldAllocatesItselfOnceItIsReady) {
  Sidecar sidecar;
  sidecar.start();
  Operated game(sidecar.beside({"--agones-allocate"}));
  ASSERT_TRUE(eventually([&] { return sidecar.heard("GET /gameserver ") >= 2; }));
  EXPECT_EQ(sidecar.heard(allocation), 0);
  sidecar.become(Sidecar::Mood::sound, "Ready");
  EXPECT_TRUE(sidecar.hears(allocation));
}

TEST(Agones, ATransientWorldIsAllocatedForItsPartyAndSendsThatHomeWhenNobodyComes) {
  if (!PostgresProcess::is_installed()) GTEST_SKIP() << PostgresProcess::missing;
  const PostgresProcess database;
  Sidecar sidecar;
  sidecar.become(Sidecar::Mood::sound, "Ready");
  sidecar.start();
  RealWorld camp(database, "camp", {"--pack", "test", "--map", "empty"});
  ServerProcess ruin(
      sidecar.beside({"--pack", "test", "--map", "empty", "--cluster", database.url(), "--world",
                      "ruin", "--transient", "--stop-when-empty", "3"}));
  EXPECT_THAT(camp.value("cluster"), HasSubstr(R"("address":"127.0.0.9:7654")"));
  const auto ada = connect_traveller(camp.server->address(), {"ada"});
  ASSERT_TRUE(eventually([&] {
    ada->update(steady_now());
    return ada->client().state() == Client::State::playing;
  }));
  ada->leave();
  camp.value("give ada magnum");
  EXPECT_EQ(sidecar.heard(allocation), 0);

  ASSERT_TRUE(
      eventually([&] { return camp.server->ask("travel ada ruin").starts_with(R"({"ok":true)"); }));
  EXPECT_TRUE(sidecar.hears(allocation));
  EXPECT_EQ(ruin.wait().status, 0);
  EXPECT_TRUE(eventually([&] { return camp.value("count magnum") == "1"; }));
}

TEST(Agones, AHangingSidecarHoldsUpNeitherPlayNorTheStop) {
  Sidecar sidecar;
  sidecar.become(Sidecar::Mood::hanging);
  sidecar.start();
  Operated game(sidecar.beside());
  ASSERT_TRUE(sidecar.hears(health));
  const Process bots(game.bots(1));
  game.server.read_line(logs, " joined ");
  game.server.signal(SIGTERM);
  EXPECT_EQ(game.server.wait().status, 0);
  EXPECT_TRUE(sidecar.hears(farewell));
}

TEST(Agones, HealthIsNotReportedWhileATickHangs) {
  TempFolder folder;
  Sidecar sidecar;
  sidecar.start();
  Operated game(sidecar.beside({"--stall-seconds", "1", "--pack", write_hanging_mod(folder)}));
  ASSERT_TRUE(sidecar.hears(health));
  game.server.value("hang");
  // The watchdog barks at 1 s, and after 2 s and 4 s or more.
  for (int bark = 0; bark < 2; ++bark) game.server.read_line(logs, "tar:pit");
  const int before = sidecar.heard(health);
  game.server.read_line(logs, "tar:pit");
  EXPECT_EQ(sidecar.heard(health), before);
}

TEST(Agones, IsOffWithoutItsVariableOrWhenToldSo) {
  const Sidecar sidecar;
  for (const Launch& launch : {Launch{}, sidecar.beside({"--agones-port", "0"})}) {
    ServerProcess server(launch);
    server.signal(SIGTERM);
    EXPECT_THAT(server.wait().errors, Not(HasSubstr("Agones")));
  }
}

}  // namespace
}  // namespace patina

// Saving, crashing, restoring and replaying with the real programs.

#include <csignal>
#include <thread>

#include <sched.h>
#include <sys/mount.h>

#include "client/core/connection.hpp"
#include "common/net/enet_transport.hpp"
#include "common/random.hpp"
#include "common/steady_now.hpp"
#include "tests/process_kit/server_process.hpp"
#include "tests/saves/saved_game.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Stream = Process::Stream;
using Arguments = std::vector<std::string>;

Outcome run_server(Arguments arguments, std::string_view input = {}) {
  arguments.insert(arguments.begin(), program_path("patina-server"));
  return run({arguments}, input);
}

Launch on_empty_map(const fs::path& data, Arguments more = {}) {
  more.insert(more.end(), {"--pack", "test", "--map", "empty", "--data", data});
  return {more};
}

Outcome run_sim(const fs::path& data, std::string_view input) {
  return run_server(on_empty_map(data, {"sim"}).arguments, input);
}

std::int64_t tick_of(ServerProcess& server, std::string_view command = "status") {
  return nlohmann::json::parse(server.value(command))["tick"];
}

std::int64_t opening_tick(const ServerProcess& server) {
  const std::string log = server.text(Stream::errors);
  constexpr std::string_view mark = "loaded the world at tick ";
  return std::stoll(log.substr(log.find(mark) + mark.size()));
}

TEST(SavingProgram, SimSavesAtTheEndOfItsInputEvenAfterAFailedCommand) {
  const TempFolder data;
  EXPECT_EQ(run_sim(data.path(), "spawn magnum 10 10 as gun\nstep 100\nnonsense\n").status, 1);
  const Outcome later =
      run_server({"sim", "--pack", "test", "--data", data.path()},
                 "step 49\nexpect gun rusty false\nstep 1\nexpect gun rusty true\n");
  EXPECT_EQ(later.status, 0) << later.output << later.errors;
}

TEST(SavingProgram, FlagsThatContradictTheSaveAreRefused) {
  const TempFolder data;
  ASSERT_EQ(run_sim(data.path(), "").status, 0);
  for (const auto& [flag, value] :
       {std::pair{"--map", "yard"}, std::pair{"--seed", "2"}, std::pair{"--tick-rate", "60"}}) {
    const Outcome outcome =
        run_server({"sim", "--pack", "test", "--data", data.path(), flag, value});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, HasSubstr(flag));
  }
}

TEST(SavingProgram, RunSavesByDefaultAndOnSigterm) {
  const TempFolder folder;
  const auto count_after_spawning = [&](Arguments flags) {
    flags.insert(flags.begin(),
                 {program_path("patina-server"), "--bind", "127.0.0.1", "--port", "0"});
    Process server({flags, {}, folder.path()});
    server.write("spawn plank 3 3\ncount plank\n");
    server.read_line(Stream::output);
    const int count = nlohmann::json::parse(server.read_line(Stream::output))["value"];
    server.signal(SIGTERM);
    EXPECT_EQ(server.wait().status, 0);
    return count;
  };
  const int first = count_after_spawning({"--no-save"});
  EXPECT_TRUE(fs::is_empty(folder.path()));
  EXPECT_EQ(count_after_spawning({}), first);
  EXPECT_EQ(count_after_spawning({}), first + 1);
  EXPECT_TRUE(fs::exists(folder.path() / "patina-data/world.db"));
}

TEST(SavingProgram, ASecondServerAndAnUnusableFolderAreRefusedWithTheReason) {
  TempFolder data;
  ServerProcess first(on_empty_map(data.path()));
  const Outcome second = run_sim(data.path(), "spawn magnum 10 10\n");
  EXPECT_EQ(second.status, 1);
  EXPECT_THAT(second.errors, HasSubstr("another server is using it"));
  EXPECT_EQ(first.value("count magnum"), "0");
  EXPECT_THAT(run_sim(data.write("file", "x") + "/below", "").errors, HasSubstr("Not a directory"));
}

TEST(SavingProgram, ABackupOfARunningServerRestoresTheWorldAndItsKey) {
  const TempFolder folder;
  const fs::path data = folder.path() / "data";
  const fs::path backup = folder.path() / "my backup";
  const std::string command = fmt::format("backup \"{}\"", backup.string());
  std::string key;
  {
    ServerProcess server(on_empty_map(data));
    key = contents_of(data / "server.key");
    server.value("spawn magnum 10 10 as gun");
    server.value(command);
    server.value("despawn gun");
    EXPECT_THAT(server.ask(command), HasSubstr("already there"));
    EXPECT_THAT(server.value("backup"), HasSubstr("data/backups/tick-"));
  }
  fs::remove_all(data);
  fs::copy(backup, data);
  ServerProcess restored(on_empty_map(data));
  EXPECT_EQ(restored.value("get gun location"), "ground");
  EXPECT_THAT(restored.value("history gun"), HasSubstr("the console"));
  EXPECT_EQ(contents_of(data / "server.key"), key);
  EXPECT_EQ(fs::status(data / "server.key").permissions() & fs::perms::others_read,
            fs::perms::none);
}

// In a mount namespace of this test's own.
bool mount_small_volume(const fs::path& folder) {
  const std::string user = fmt::format("0 {} 1", getuid());
  const std::string group = fmt::format("0 {} 1", getgid());
  if (unshare(CLONE_NEWNS) != 0) {
    if (unshare(CLONE_NEWNS | CLONE_NEWUSER) != 0) return false;
    std::ofstream("/proc/self/setgroups") << "deny";
    std::ofstream("/proc/self/uid_map") << user;
    std::ofstream("/proc/self/gid_map") << group;
  }
  return mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0 &&
         mount("small", folder.c_str(), "tmpfs", 0, "size=4m") == 0;
}

TEST(SavingProgram, AFullDiskIsReportedAndLeavesTheLastCommitWhole) {
  TempFolder volume;
  if (!mount_small_volume(volume.path())) GTEST_SKIP() << "this user may not mount a volume";
  const fs::path data = volume.path() / "data";
  // Gives the count at the last commit that worked.
  const auto spawn_until_full = [&](ServerProcess& server) {
    std::ofstream(volume.path() / "ballast") << std::string(std::size_t{4} << 20U, 'x');
    while (true) {
      const std::string saved = server.value("count plank");
      server.value("spawn plank 10 10");
      if (server.ask("save").find("disk is full") != std::string::npos) return std::stoi(saved);
    }
  };
  int saved = 0;
  {
    ServerProcess server(on_empty_map(data));
    server.value("spawn magnum 20 20 as gun");
    server.value("save");
    spawn_until_full(server);
    server.read_line(Stream::errors, "cannot save");
    server.value("spawn rifle 30 30 as rifle");
    fs::remove(volume.path() / "ballast");
    server.read_line(Stream::errors, "saving works again");
    server.value("save");
    saved = spawn_until_full(server);
    std::ofstream(volume.path() / "more ballast") << std::string(std::size_t{4} << 20U, 'x');
  }
  {
    // Closing after the failure may have made room for one more commit.
    ServerProcess server(on_empty_map(data));
    EXPECT_THAT(std::stoi(server.value("count plank")), testing::AnyOf(saved, saved + 1));
    EXPECT_EQ(server.value("get rifle x"), "30.0");
    server.value("audit");
  }
  ASSERT_EQ(mount(nullptr, volume.path().c_str(), nullptr, MS_REMOUNT | MS_RDONLY, nullptr), 0);
  EXPECT_THAT(run_sim(data, "").errors, HasSubstr("Read-only file system"));
  umount(volume.path().c_str());
}

// KILLS=200 in the environment makes it the long run, which also holds the machine to its second.
TEST(SavingProgram, AfterEachKillUnderLoadEveryGunExistsOnce) {
  const char* asked = std::getenv("KILLS");
  const int kills = asked != nullptr ? std::stoi(asked) : 4;
  constexpr int guns = 300;
  constexpr int bots = 20;
  TempFolder folder;
  folder.write("pit/pack.toml", "name = 'pit'");
  folder.write("pit/pit.toml",
               "[map.pit]\nsize = [60, 60]\nstarts = [{ x = 5, y = 5, width = 50, height = 50 }]");
  const Arguments flags{"--pack", folder.path() / "pit", "--pack", "frost", "--map", "pit",
                        "--data", folder.path() / "data"};
  Random random(1);
  std::string spawns;
  for (int gun = 0; gun < guns; ++gun)
    spawns += fmt::format("spawn magnum {} {}\n", 2 + gun % 20 * 3, 2 + gun / 20 * 4);
  Arguments sim = flags;
  sim.emplace_back("sim");
  ASSERT_EQ(run_server(sim, spawns).status, 0);

  std::int64_t promised = 0;
  std::int64_t reached = 0;
  std::int64_t most_lost = 0;
  for (int kill = 0; kill <= kills; ++kill) {
    ServerProcess server({flags});
    ASSERT_GE(opening_tick(server), promised);
    most_lost = std::max(most_lost, reached - opening_tick(server));
    server.value("audit");
    ASSERT_EQ(server.value("count magnum"), std::to_string(guns));
    ASSERT_LE(std::stoi(server.value("count player")), bots);
    if (kill == kills) {
      EXPECT_THAT(server.text(Stream::errors), testing::Not(HasSubstr("error")));
      break;
    }
    const Process crowd({{program_path("patina-bots"), server.address(), "--count",
                          std::to_string(bots), "--seed", "1", "--seconds", "60"}});
    for (int bot = 0; bot < bots; ++bot) server.read_line(Stream::errors, " joined ");
    if (kill % 4 == 0) promised = tick_of(server, "save");
    std::this_thread::sleep_for(1ms * (300 + random.below(1200)));
    // The next tick may begin before the signal arrives.
    reached = tick_of(server) + 1;
    std::this_thread::sleep_for(1ms * random.below(30));
    server.signal(SIGKILL);
    ASSERT_EQ(server.wait().status, 128 + SIGKILL);
  }
  fmt::print("{} kills, and at most {} ticks lost\n", kills, most_lost);
  if (asked != nullptr) {
    EXPECT_LE(most_lost, TickRate().per_second);
  }
}

TEST(ReplayProgram, ASessionWithBotsReplaysUpToAKill) {
  const TempFolder folder;
  const std::string file = folder.path() / "game.replay";
  {
    ServerProcess server({{"--record", file, "--pack", "deathmatch"}});
    const Process bots(
        {{program_path("patina-bots"), server.address(), "--count", "6", "--seconds", "60"}});
    server.read_line(Stream::errors, " joined ");
    server.value("reload");
    for (const std::int64_t start = tick_of(server); tick_of(server) < start + 60;) continue;
  }
  const Outcome outcome = run_server({"replay", file, "--threads", "2"});
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_THAT(outcome.output, HasSubstr("cut off"));
  EXPECT_GE(std::stoi(outcome.output), 30);
}

TEST(ReplayProgram, ASpectatorSeesWhatEachPlayerSawAndChangesNothing) {
  const TempFolder folder;
  const std::string file = folder.path() / "game.replay";
  ASSERT_EQ(run_server({"sim", "--pack", "test", "--map", "empty", "--record", file},
                       "step 3000\nplayer ada 10 10\nplayer bob 90 90\ngive bob magnum\nstep "
                       "120\nreload\nstep 30\n")
                .status,
            0);
  ServerProcess server({{"replay", file, "--serve"}});
  const auto connection = must(Connection::open(
      [&] {
        return EnetTransport::connect(server.address()).map([](auto made) {
          return std::shared_ptr<Transport>(std::move(made));
        });
      },
      {.hello = {.name = "bob"}}));
  Client& client = connection->client();
  const auto play_until = [&](const auto& done) {
    for (const Time end = steady_now() + patience;
         !done() && !connection->ended() && steady_now() < end;) {
      connection->update(steady_now());
      std::this_thread::sleep_for(2ms);
    }
    return done();
  };
  const auto sees = [&](std::uint64_t id) { return client.mirror().find(EntityId{id}) != nullptr; };
  ASSERT_TRUE(play_until([&] { return sees(2) && sees(3); })) << connection->reason();
  EXPECT_TRUE(client.is_spectator());
  EXPECT_EQ(client.avatar(), EntityId{2});
  EXPECT_FALSE(sees(1));

  client.steer({.move = {1, 0}, .pressed = {raw(Button::use)}});
  ASSERT_TRUE(play_until([&] { return client.avatar() == EntityId{1} && !sees(2) && !sees(3); }));
  ASSERT_TRUE(play_until([&] { return connection->ended(); }));
  EXPECT_EQ(client.drawn(*client.mirror().find(EntityId{1})).at, (Vec2{10, 10}));
  EXPECT_EQ(connection->reason(), "the replay has ended");
  const Outcome outcome = server.wait();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.output, HasSubstr("3150 ticks replayed"));
}

TEST(ReplayProgram, SimIsRecordedAndBadFilesAreNamed) {
  TempFolder folder;
  const std::string file = folder.path() / "game.replay";
  ASSERT_EQ(run_server({"sim", "--record", file}, "player ada 3 3\nstep 50\n").status, 0);
  EXPECT_EQ(run_server({"replay", file}).output, "50 ticks replayed, and every hash agrees.\n");
  const Outcome missing = run_server({"replay", file + "x"});
  EXPECT_EQ(missing.status, 1);
  EXPECT_THAT(missing.errors, HasSubstr("game.replayx: No such file"));
  EXPECT_EQ(run_server({"replay"}).status, 2);
  EXPECT_THAT(run_server({"sim", "--record", file + "/below"}).errors, HasSubstr("cannot record"));
}

}  // namespace
}  // namespace patina

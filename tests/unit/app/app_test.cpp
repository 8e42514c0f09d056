#include <array>

#include <fcntl.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include "server/app/io/async_writer.hpp"
#include "server/app/io/line_reader.hpp"
#include "server/app/loop/pacer.hpp"
#include "server/app/settings/command_line.hpp"
#include "server/app/settings/usable_cores.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using Words = std::vector<std::string>;

TEST(Pacer, LatenessNeverAddsUp) {
  Pacer pacer(TickRate{30}, 7s);
  for (int tick = 0; tick < 30 * 3600; ++tick) {
    ASSERT_EQ(pacer.begin_tick(pacer.deadline() + 3ms), 0);
  }
  EXPECT_EQ(pacer.deadline(), 7s + 1h);
}

TEST(Pacer, MakesUpForAShortStall) {
  Pacer pacer(TickRate{100}, 0s);
  int ticks = 0;
  for (; pacer.deadline() <= 250ms; ++ticks) EXPECT_EQ(pacer.begin_tick(250ms), 0);
  EXPECT_EQ(ticks, 26);
}

TEST(Pacer, GivesUpMostOfALongStall) {
  Pacer pacer(TickRate{100}, 0s);
  EXPECT_EQ(pacer.begin_tick(60s), 5975);
  int ticks = 1;
  for (; pacer.deadline() <= 60s; ++ticks) EXPECT_EQ(pacer.begin_tick(60s), 0);
  EXPECT_EQ(ticks, 26);
  EXPECT_EQ(pacer.deadline(), 60s + 10ms);
}

TEST(Pacer, NeverRunsATickEarlyAtASlowRate) {
  Pacer pacer(TickRate{1}, 0s);
  EXPECT_EQ(pacer.begin_tick(600ms), 0);
  EXPECT_EQ(pacer.deadline(), 1s);
  EXPECT_EQ(pacer.begin_tick(5600ms), 4);
  EXPECT_EQ(pacer.deadline(), 6s);
}

TEST(Pacer, LinuxsDefaultBufferIsTooSmallForAThousandPlayers) {
  constexpr std::size_t default_bytes = 425'984;
  EXPECT_TRUE(fits_a_tick(default_bytes, 100));
  EXPECT_FALSE(fits_a_tick(default_bytes, 1000));
}

Words lines_of(std::string_view bytes, std::size_t max_line_bytes) {
  TempFolder folder;
  const int file = open(folder.write("lines", bytes).c_str(), O_RDONLY);
  LineReader reader(file, max_line_bytes);
  Words lines;
  while (const auto line = reader.next()) lines.push_back(*line);
  close(file);
  return lines;
}

TEST(LineReader, TakesAnyLineEndAByteOrderMarkAndAnUnfinishedLastLine) {
  EXPECT_THAT(lines_of("\xEF\xBB\xBFone\r\n\r\ntwo\rthree\nfour", 100),
              ElementsAre("one", "two", "three", "four"));
}

TEST(LineReader, CutsALongLineAndCarriesOn) {
  EXPECT_THAT(lines_of("xxxx\n" + std::string(100'000, 'y') + "\nnext\n", 4),
              ElementsAre("xxxx", "yyyyy", "next"));
}

TEST(AsyncWriter, FillsWhileNobodyReadsAndThenDeliversEverything) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  std::string sent;
  std::string received;
  {
    AsyncWriter writer(ends[1]);
    for (int line = 0; !writer.full(); ++line) {
      const std::string text = std::to_string(line) + "\n";
      writer.write(text);
      sent += text;
      ASSERT_LT(sent.size(), 4 * AsyncWriter::full_bytes);
    }
    std::array<char, 4096> block{};
    while (received.size() < sent.size()) {
      const ssize_t count = read(ends[0], block.data(), block.size());
      ASSERT_GT(count, 0);
      received.append(block.data(), static_cast<std::size_t>(count));
    }
  }
  EXPECT_TRUE(received == sent);
  for (const int end : ends) close(end);
}

class Invoking : public testing::Test {
 protected:
  static Settings settings(const Words& arguments, const Words& environment = {}) {
    const auto invocation = read_invocation(arguments, environment);
    EXPECT_TRUE(invocation) << invocation.error();
    return invocation ? invocation->settings : Settings{};
  }
  static std::string error(const Words& arguments, const Words& environment = {}) {
    const auto invocation = read_invocation(arguments, environment);
    return invocation ? "no error" : invocation.error();
  }
  Words config(std::string_view text) { return {"--config", folder.write("server.toml", text)}; }

  TempFolder folder;
};

TEST_F(Invoking, EveryFlagReachesItsSetting) {
  const Settings given = settings({"--port=1", "--bind=b", "--max-players=2", "--max-per-address=3",
                                   "--map=m", "--threads=4", "--seed=18446744073709551615",
                                   "--tick-rate=5", "--client-bytes-per-second=6000",
                                   "--log-level=DEBUG", "--pack", "x", "--pack", "y,z", "run"});
  EXPECT_EQ(given.listen.port, 1);
  EXPECT_EQ(given.listen.bind, "b");
  EXPECT_EQ(given.server.max_players, 2);
  EXPECT_EQ(given.listen.max_per_address, 3);
  EXPECT_EQ(given.sim.map, "m");
  EXPECT_EQ(given.sim.threads, 4);
  EXPECT_EQ(given.sim.seed, UINT64_MAX);
  EXPECT_EQ(given.sim.rate.per_second, 5);
  EXPECT_EQ(given.server.client_bytes_per_second, 6000);
  EXPECT_EQ(given.log.level, "debug");
  EXPECT_THAT(given.sim.packs, ElementsAre("x", "y,z"));
}

TEST_F(Invoking, AFlagBeatsAVariableWhichBeatsTheFile) {
  const Words file = config("port = 1\nseed = 1\nmax_players = 1\npack = ['a']\n");
  const Settings given =
      settings({"--port", "9", "--port", "3"},
               {"PATINA_PORT=2", "PATINA_SEED=2\r", "PATINA_MAX_PLAYERS=", "PATINA_PACK=b, c",
                "PATINA_CONFIG=" + file[1]});
  EXPECT_EQ(given.listen.port, 3);
  EXPECT_EQ(given.sim.seed, 2);
  EXPECT_EQ(given.server.max_players, 1);
  EXPECT_THAT(given.sim.packs, ElementsAre("b", "c"));
}

TEST_F(Invoking, ReadsAFileAsWindowsSavesIt) {
  const Settings given = settings(config("\xEF\xBB\xBF# ours\r\nTick-Rate = 60\r\nmap = 'x'"));
  EXPECT_EQ(given.sim.rate.per_second, 60);
  EXPECT_EQ(given.sim.map, "x");
  EXPECT_THAT(error(config("\xFF\xFEp")), HasSubstr("save it as UTF-8"));
}

TEST_F(Invoking, APacksFolderIsRelativeToTheFile) {
  folder.write("ours/pack.toml", "");
  EXPECT_THAT(settings(config("pack = ['test', 'ours', 'mods/x', '/y']")).sim.packs,
              ElementsAre("test", folder.path() / "ours", folder.path() / "mods/x", "/y"));
}

TEST_F(Invoking, EveryFaultInTheFileHasItsLine) {
  const Words file = config("seed = 1.5\nprot = 1\n\nmap = ['a', 'b']\n[server]\nport = 1\n");
  EXPECT_EQ(error(file),
            fmt::format("{0}:1: 'seed' must be a whole number from 0 to {1}, not '1.5'\n"
                        "{0}:2: 'prot' is not a setting (did you mean 'port'?)\n"
                        "{0}:4: 'map' must be one value, not a list\n"
                        "{0}:5: 'server' is a table, but settings stand at the top of the file",
                        file[1], UINT64_MAX));
  EXPECT_THAT(error(config("port = 1\nmap = yard\n")), StartsWith(file[1] + ":2: "));
  EXPECT_THAT(error(config("tick-rate = 1\ntick_rate = 2\n")), HasSubstr("another spelling"));
  EXPECT_THAT(error({"--config", folder.path() / "none"}), HasSubstr("none: No such file"));
  EXPECT_THAT(error({"--config", folder.path()}), HasSubstr("Is a directory"));
}

TEST_F(Invoking, AWrongWordNamesItsSource) {
  EXPECT_EQ(error({"--port", "65536"}),
            "--port must be a whole number from 0 to 65535, not '65536'");
  EXPECT_EQ(error({}, {"PATINA_TICK_RATE=fast"}),
            "PATINA_TICK_RATE must be a whole number from 1 to 240, not 'fast'");
  EXPECT_THAT(error({"--seed", "-1"}), HasSubstr("not '-1'"));
  EXPECT_THAT(error({"--log-level", "loud"}), HasSubstr("debug|info|warning|error"));
  EXPECT_THAT(error({"--port"}), HasSubstr("--port"));
  EXPECT_THAT(error({"--max-player", "3"}), HasSubstr("did you mean 'max-players'"));
  EXPECT_THAT(error({"serve"}), HasSubstr("unknown command 'serve'"));
  EXPECT_THAT(error({"check", "mods"}), HasSubstr("unexpected 'mods'"));
  EXPECT_EQ(error({"sim", "--port", "1"}), "--port does not apply to sim");
}

TEST_F(Invoking, APrintedConfigGivesTheSameSettingsAgain) {
  const auto printed = [](Words arguments, const Words& environment = {}) {
    arguments.emplace_back("--print-config");
    return read_invocation(arguments, environment).value().reply.value();
  };
  const std::string text =
      printed({"--seed", "18446744073709551615", "--data", "a \"b\"\\c", "--pack", "frost",
               "--pack", "mods/é", "--watch", "--http-port", "0"},
              {"PATINA_MAX_PLAYERS=64"});
  EXPECT_THAT(text, HasSubstr("\nmax-players = 64\n"));
  EXPECT_EQ(printed(config(text)), text);
  const Settings again = settings(config(text));
  EXPECT_EQ(again.data, std::filesystem::absolute("a \"b\"\\c"));
  EXPECT_EQ(again.sim.seed, UINT64_MAX);
  EXPECT_FALSE(again.chosen.map);
  EXPECT_EQ(settings(config(text), {"AGONES_SDK_HTTP_PORT=1234"}).agones_port, 1234);
  const std::string without_agones = printed({"--agones-port", "0"});
  EXPECT_EQ(settings(config(without_agones), {"AGONES_SDK_HTTP_PORT=1234"}).agones_port, 0);

  const std::string locked = printed({"--password", "sesame"});
  EXPECT_THAT(locked, testing::Not(HasSubstr("sesame")));
  EXPECT_THAT(error(config(locked)), HasSubstr("'password' must not be empty"));
}

TEST_F(Invoking, AgonessVariableIsTheWeakestSource) {
  const Words environment{"AGONES_SDK_HTTP_PORT=1234"};
  EXPECT_EQ(settings({}, environment).agones_port, 1234);
  EXPECT_EQ(settings(config("agones_port = 0"), environment).agones_port, 0);
  EXPECT_THAT(error({}, {"AGONES_SDK_HTTP_PORT=x"}), StartsWith("AGONES_SDK_HTTP_PORT must be"));
}

TEST_F(Invoking, AnUnknownVariableIsOnlyAWarning) {
  EXPECT_THAT(read_invocation({}, Words{"PATINA_SEEDS=1", "HOME=/"}).value().warnings,
              ElementsAre("ignoring PATINA_SEEDS, which is not a setting (did you mean 'seed'?)"));
}

TEST_F(Invoking, ReplayWarnsOfAPackFlagButNotOfASharedConfigs) {
  EXPECT_THAT(read_invocation(Words{"replay", "x", "--pack", "frost"}, {}).value().warnings,
              ElementsAre("ignoring --pack, as a recording holds its own packs"));
  const Words shared{"replay", "x", "--config", config("pack = ['frost']")[1]};
  EXPECT_THAT(read_invocation(shared, {}).value().warnings, testing::IsEmpty());
}

TEST(Cores, TheTightestQuotaOfAControlGroupAndThoseAboveItCounts) {
  TempFolder root;
  EXPECT_EQ(cpu_quota(root.path()), std::nullopt);
  root.write("proc/self/cgroup", "0::/pods/game\n");
  root.write("sys/fs/cgroup/pods/game/cpu.max", "max 100000\n");
  EXPECT_EQ(cpu_quota(root.path()), std::nullopt);
  root.write("sys/fs/cgroup/pods/cpu.max", "250000 100000\n");
  EXPECT_EQ(cpu_quota(root.path()), 2.5);
  root.write("sys/fs/cgroup/pods/game/cpu.max", "75000 50000\n");
  EXPECT_EQ(cpu_quota(root.path()), 1.5);
  EXPECT_EQ(usable_cores(root.path()), 1);
}

TEST(Cores, AContainerWithTheFirstVersionOfControlGroupsSeesItsOwnAtTheTop) {
  TempFolder root;
  root.write("proc/self/cgroup", "5:cpuset:/docker/abc\n4:cpu,cpuacct:/docker/abc\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(cpu_quota(root.path()), std::nullopt);
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "25000\n");
  EXPECT_EQ(cpu_quota(root.path()), 0.25);
  EXPECT_EQ(usable_cores(root.path()), 1);
}

}  // namespace
}  // namespace patina

// Settings from flags, variables and a config file.

#include <gmock/gmock.h>

#include "server/app/settings/command_line.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using Words = std::vector<std::string>;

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

}  // namespace
}  // namespace patina

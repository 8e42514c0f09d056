// Keys, passwords and restarts, with the real programs.

#include <csignal>

#include <gmock/gmock.h>

#include "common/os/whole_file.hpp"
#include "tests/process_kit/eventually.hpp"
#include "tests/process_kit/server_process.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr auto errors = Process::Stream::errors;

Launch bots(const ServerProcess& server, std::vector<std::string> flags) {
  flags.insert(flags.begin(),
               {program_path("patina-bots"), server.address(), "--json", "--count", "2"});
  return {std::move(flags)};
}

Outcome fail_to_start(std::vector<std::string> flags) {
  flags.insert(flags.begin(),
               {program_path("patina-server"), "--bind", "127.0.0.1", "--port", "0"});
  return run({std::move(flags)});
}

TEST(Identity, BotsReturnAfterACleanStopAndAfterAKill) {
  const TempFolder data;
  std::optional<ServerProcess> server(Launch{{"--data", data.path()}});
  const Launch again{{"--data", data.path(), "--port", std::to_string(server->port())}};
  Process swarm(bots(*server, {"--reconnect"}));
  const auto await_both = [&] {
    for (int bot = 0; bot < 2; ++bot) server->read_line(errors, "joined");
    // A bot answers its first delta with a step, and only then counts as playing.
    for (const char* id : {"bot-1-", "bot-2-"}) {
      const std::string players = server->value("players");
      const std::string name = players.substr(players.find(id), 10);
      const std::string before = server->value("get " + name + " facing");
      ASSERT_TRUE(eventually([&] { return server->value("get " + name + " facing") != before; }));
    }
  };
  for (const int signal : {SIGTERM, SIGKILL}) {
    await_both();
    server->signal(signal);
    server->wait();
    server.emplace(again);
  }
  await_both();
  swarm.signal(SIGTERM);
  const Outcome outcome = swarm.wait();
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_THAT(outcome.output, HasSubstr(R"("reconnects":4)"));
}

TEST(Identity, ADamagedServerKeyStopsTheStart) {
  TempFolder data;
  const std::string file = data.write("server.key", "secret 12");
  const Outcome outcome = fail_to_start({"--data", data.path()});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr(file + " is damaged"));
  EXPECT_EQ(read_whole_text(file, 100), "secret 12");
}

TEST(Identity, AConfigFileNamesAnAllowListBesideItself) {
  TempFolder folder;
  const std::string list = folder.write("allow.txt", "# friends\nada\n");
  const Outcome outcome =
      fail_to_start({"--config", folder.write("server.toml", "allow-list = 'allow.txt'")});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr(list + ":2: 'ada' is not a key"));
}

TEST(Identity, APasswordComesFromAFlagOrAVariableAndIsNeverLogged) {
  const ServerProcess server({{"--password", "sesame", "--log-level", "debug"}});
  const Outcome wrong = run(bots(server, {"--seconds", "0", "--password", "barley"}));
  EXPECT_EQ(wrong.status, 1);
  EXPECT_THAT(wrong.errors, HasSubstr("wrong password"));
  Launch right = bots(server, {"--seconds", "0"});
  right.variables["PATINA_PASSWORD"] = "sesame";
  EXPECT_EQ(run(right).status, 0);
  for (const char* secret : {"sesame", "barley"}) {
    EXPECT_THAT(server.text(errors), Not(HasSubstr(secret)));
  }
}

}  // namespace
}  // namespace patina

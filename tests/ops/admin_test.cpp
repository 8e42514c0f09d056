// patina-server admin, and the logs.

#include <csignal>
#include <future>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sys/resource.h>

#include "common/os/whole_file.hpp"
#include "server/ops/sockets.hpp"
#include "tests/ops/operated.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

TEST(Admin, RunsOneCommandAndExitsAsItsAnswerSays) {
  Operated game;
  const Outcome spawned = game.admin({"spawn", "magnum", "10", "10", "as", "my \"best\" gun"});
  EXPECT_EQ(spawned.status, 0) << spawned.errors;
  EXPECT_EQ(spawned.output, "{\"ok\":true,\"value\":1}\n");
  EXPECT_THAT(game.server.value("get 1 name"), "my \"best\" gun");
  EXPECT_THAT(game.admin({"history 1"}).output, HasSubstr("the console"));
  EXPECT_THAT(game.admin({"backup"}).output, HasSubstr("backups/tick-"));

  const Outcome wrong = game.admin({"expect", "1", "x", "-1"});
  EXPECT_EQ(wrong.status, 1);
  EXPECT_THAT(wrong.output, HasSubstr("is 10, not -1"));
}

TEST(Admin, PassesOnWordsThatLookLikeFlagsOrLists) {
  Operated game;
  EXPECT_EQ(game.admin({"say", "[a,b]", "-_-", "--", "--help", "{}"}).status, 0);
  EXPECT_THAT(game.server.read_line(logs, "announced"), EndsWith(": [a,b] -_- --help {}"));
  for (const Arguments& words :
       {Arguments{}, {"# hello"}, {"say a\ndespawn 1"}, {"say", std::string(5000, 'x')}}) {
    EXPECT_EQ(game.admin(words).status, 2);
  }
}

TEST(Admin, TheSocketIsTheOwnersHasAnyPathAndOutlivesNoServer) {
  const TempFolder folder;
  const fs::path data = folder.path() / std::string(200, 'd');
  const auto ask = [&] { return run_program({"admin", "status", "--data", data}); };
  EXPECT_THAT(ask().errors, HasSubstr("no server is running"));
  for (const int signal : {SIGKILL, SIGTERM}) {
    ServerProcess server({{"--data", data}});
    EXPECT_EQ(fs::status(data / "admin.sock").permissions(),
              fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_EQ(run_program({"--data", data, "--bind", "127.0.0.1", "--port", "0"}).status, 1);
    EXPECT_EQ(ask().status, 0);
    server.signal(signal);
    server.wait();
    EXPECT_EQ(fs::exists(data / "admin.sock"), signal == SIGKILL);
    EXPECT_THAT(ask().errors, HasSubstr("no server is running"));
  }
}

TEST(Admin, AFileInTheSocketsPlaceIsLeftAloneAndTheWorldIsServed) {
  TempFolder data;
  const std::string file = data.write("admin.sock", "mine");
  ServerProcess server({{"--data", data.path()}});
  EXPECT_THAT(server.text(logs), HasSubstr("another file is in the way"));
  server.value("audit");
  EXPECT_EQ(read_whole_text(file, 10), "mine");
}

TEST(Admin, MoreCallersThanLinesAreEachAnsweredOnce) {
  Operated game;
  const auto ask = [&](const std::string& bytes) {
    return exchange_on_path(game.data.path() / "admin.sock", bytes, patience).value();
  };
  std::vector<std::future<std::string>> answers(100);
  for (auto& answer : answers) answer = std::async(std::launch::async, ask, "spawn plank 5 5\r\n");
  for (auto& answer : answers) EXPECT_THAT(answer.get(), HasSubstr("\"ok\":true"));
  EXPECT_EQ(game.server.value("count plank"), "100");
  EXPECT_THAT(ask(std::string(20'000, 'x')), HasSubstr("a line may have 4096 bytes"));
  EXPECT_THAT(ask("\n"), HasSubstr("no command"));
}

TEST(Admin, GivesUpOnAFrozenServer) {
  Operated game;
  game.server.signal(SIGSTOP);
  const Outcome outcome = game.admin({"--timeout", "1", "status"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("no answer within 1 s"));
}

TEST(Logs, AsJsonEveryLineIsAnObjectEvenTheLastError) {
  Operated game({{"--log-format", "json"}});
  game.server.value(R"(say "a \"b\" \\ %v {} é")");
  const auto line = nlohmann::json::parse(game.server.read_line(logs, "announced"));
  EXPECT_EQ(line["message"], R"(announced: a "b" \ %v {} é)");
  EXPECT_EQ(line["level"], "info");
  EXPECT_THAT(line["time"].get<std::string>(), testing::MatchesRegex("[0-9-]+T[0-9:.]+Z"));

  const Outcome failed = run_program({"check", "--log-format", "json", "--pack", "no\xFFne"});
  EXPECT_EQ(failed.status, 1);
  EXPECT_EQ(nlohmann::json::parse(failed.errors)["level"], "error");
}

TEST(Logs, TheFileIsRotatedAndOnlySoManyAreKept) {
  TempFolder folder;
  folder.write("patina.log", std::string((1U << 20U) - 10, 'x') + "\n");
  folder.write("patina.1.log", "older");
  folder.write("patina.2.log", "oldest");
  ServerProcess server({{"--log-file", folder.path() / "patina.log", "--log-file-megabytes", "1",
                         "--log-old-files", "2"}});
  server.signal(SIGTERM);
  const Outcome outcome = server.wait();
  EXPECT_EQ(read_whole_text(folder.path() / "patina.log", 1U << 20U), outcome.errors);
  EXPECT_EQ(fs::file_size(folder.path() / "patina.1.log"), (1U << 20U) - 9);
  EXPECT_EQ(read_whole_text(folder.path() / "patina.2.log", 10), "older");
  EXPECT_FALSE(fs::exists(folder.path() / "patina.3.log"));
}

TEST(Logs, AFileThatCannotBeUsedIsNamed) {
  TempFolder folder;
  const std::string file = folder.write("file", "");
  fs::create_symlink(file, folder.path() / "link");
  for (const std::string& path : Arguments{folder.path(), folder.path() / "link", file + "/log"}) {
    const Outcome outcome = run_program({"--bind", "127.0.0.1", "--port", "0", "--log-file", path});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("cannot log to " + path));
  }

  ServerProcess server({{"--no-save", "--log-file", file}});
  const rlimit full{1, RLIM_INFINITY};
  ASSERT_EQ(prlimit(server.pid(), RLIMIT_FSIZE, &full, nullptr), 0);
  server.value("say hello");
  ASSERT_TRUE(
      eventually([&] { return server.text(logs).find("losing lines") != std::string::npos; }));
  EXPECT_THAT(server.ask("audit"), Not(HasSubstr("false")));
}

}  // namespace
}  // namespace patina

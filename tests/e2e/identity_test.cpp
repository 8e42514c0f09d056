// The client's keys, and what it does when the server comes back as itself or as another.

#include <csignal>

#include <gmock/gmock.h>

#include "client/view/palette.hpp"
#include "tests/e2e/desktop.hpp"
#include "tests/process_kit/server_process.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

using testing::HasSubstr;

std::string key_of(const std::string& name) {
  const Outcome outcome = run({{program_path("patina-client"), "--print-key", "--name", name}});
  EXPECT_THAT(outcome.output, testing::MatchesRegex("[0-9a-f]{64}\n")) << outcome.errors;
  return outcome.output.substr(0, 64);
}

void restart(std::optional<ServerProcess>& server, const TempFolder& data) {
  const std::string port = std::to_string(server->port());
  server->signal(SIGTERM);
  server->wait();
  server.emplace(Launch{{"--data", data.path(), "--port", port}});
}

TEST(ClientIdentity, ItReturnsToARestartedServerAsTheSamePlayer) {
  const TempFolder data;
  std::optional<ServerProcess> server(Launch{{"--data", data.path()}});
  const Desktop desktop;
  Process client(desktop.player(server->address(), "ada"));
  client.read_line(errors, "joined");
  restart(server, data);
  client.read_line(errors, "shutting down; reconnecting");
  client.read_line(errors, "joined");
  EXPECT_THAT(server->value("players"), HasSubstr(key_of("ada")));
  EXPECT_NE(key_of("ada"), key_of("bob"));
}

TEST(ClientIdentity, AChangedKeyIsRefusedUntilItIsTrusted) {
  const TempFolder data;
  const TempFolder other_data;
  std::optional<ServerProcess> server(Launch{{"--data", data.path()}});
  const Desktop desktop;
  Process client(desktop.player(server->address(), "ada"));
  client.read_line(errors, "joined");
  restart(server, other_data);
  EXPECT_THAT(client.read_line(errors, "key has changed"), HasSubstr("--trust-new-key"));
  EXPECT_TRUE(desktop.eventually_shows(
      [](const Screenshot& screen) { return screen.count(screen.whole(), palette::alarm) > 50; }));
  desktop.xdotool({"key", "Up", "Return"});
  EXPECT_EQ(client.wait().status, 1);

  const TempFolder shots;
  Launch visit = desktop.client(
      {server->address(), "--screenshot", shots.path() / "shot.png", "--after", "0"});
  Launch trusting = visit;
  trusting.arguments.emplace_back("--trust-new-key");
  EXPECT_EQ(run(visit).status, 1);
  EXPECT_EQ(run(trusting).status, 0);
  EXPECT_EQ(run(visit).status, 0);
}

}  // namespace
}  // namespace patina

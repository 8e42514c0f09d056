#include <csignal>

#include <gmock/gmock.h>

#include "common/net/enet_transport.hpp"
#include "tests/e2e/desktop.hpp"
#include "tests/process_kit/server_process.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

using testing::HasSubstr;

// A loopback port that the test holds, so that no other test's server takes it, and never serves.
struct DeafServer {
  std::unique_ptr<EnetTransport> socket =
      EnetTransport::listen({.bind = "127.0.0.1", .port = 0, .peers = 1}).value();
  std::string address = to_string(socket->local_address());
};

Outcome run_without_display(const std::vector<std::string>& arguments) {
  const TempFolder no_wayland;
  Launch launch{{"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "SDL_VIDEODRIVER",
                 program_path("patina-client")},
                {{"XDG_RUNTIME_DIR", no_wayland.path()}, {"LSAN_OPTIONS", "detect_leaks=0"}}};
  launch.arguments.insert(launch.arguments.end(), arguments.begin(), arguments.end());
  return run(launch);
}

TEST(ClientFlags, HelpAndVersionNeedNoDisplay) {
  const Outcome help = run_without_display({"--help"});
  EXPECT_EQ(help.status, 0);
  for (const char* part : {"HOST[:PORT]", "--name", "--screenshot", "--after", "WASD"}) {
    EXPECT_THAT(help.output, HasSubstr(part));
  }
  const Outcome version = run_without_display({"--version"});
  EXPECT_EQ(version.status, 0);
  EXPECT_THAT(version.output, testing::ContainsRegex("^patina-client [0-9]+\\.[0-9]+"));
}

TEST(ClientFlags, ABadOneIsNamed) {
  const TempFolder folder;
  const std::string file = folder.path() / "shot.png";
  const std::string nowhere = folder.path() / "missing" / "shot.png";
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"--borderless"}, "--borderless"},
      {{"--delay", "2001"}, "'2001' is not a number of milliseconds"},
      {{"--loss", "nan"}, "'nan' is not a percentage"},
      {{"--name", " "}, "--name"},
      {{"--name", std::string(65, 'a')}, "--name"},
      {{"--size", "800"}, "'800' is not a size"},
      {{"--size", "800x60"}, "'800x60' is not a size"},
      {{"--antialias", "maybe"}, "--antialias"},
      {{"--after", "1"}, "--screenshot"},
      {{"--screenshot", file, "--after", "nan"}, "'nan' is not a number of seconds"},
      {{"--screenshot", file, "--after=-1"}, "'-1' is not a number of seconds"},
      {{"--screenshot", nowhere}, "cannot write " + nowhere},
      {{"--screenshot", folder.path()}, "is a folder"},
  };
  for (const auto& [arguments, error_text] : cases) {
    const Outcome outcome = run_without_display(arguments);
    EXPECT_EQ(outcome.status, 2) << error_text;
    EXPECT_THAT(outcome.errors, HasSubstr(error_text));
  }
}

TEST(ClientFailure, NoDisplay) {
  const DeafServer server;
  const Outcome outcome = run_without_display({server.address});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("no display"));
}

TEST(ClientFailure, AFontThatIsNotOne) {
  const DeafServer server;
  TempFolder folder;
  const std::string font = folder.write("font.ttf", "not a font");
  const Outcome outcome = run_without_display({server.address, "--font", font});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("cannot read the font " + font));
}

TEST(ClientFailure, OpenGlThatIsTooOld) {
  const DeafServer server;
  const Desktop desktop;
  Launch launch = desktop.client({server.address});
  launch.variables["MESA_GL_VERSION_OVERRIDE"] = "2.1";
  const Outcome outcome = run(launch);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("no OpenGL 3.3"));
}

TEST(ClientFailure, AnUnreachableServerIsSaidInTheWindowWhichThenClosesByItself) {
  const DeafServer server;
  const Desktop desktop;
  Process client(desktop.player(server.address, "ada"));
  Screenshot connecting;
  ASSERT_TRUE(eventually([&] { return shows_menu(connecting = desktop.screen()); }));

  client.read_line(errors, "cannot join " + server.address + ": no answer");
  EXPECT_TRUE(desktop.eventually_shows([&](const Screenshot& screen) {
    return shows_menu(screen) && screen.pixels != connecting.pixels;
  }));
  EXPECT_EQ(client.wait().status, 1);
}

TEST(ClientFailure, ABadPortLeavesNoScreenshot) {
  const Desktop desktop;
  const TempFolder folder;
  const Outcome outcome =
      run(desktop.client({"127.0.0.1:99999", "--screenshot", folder.path() / "shot.png"}));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, testing::ContainsRegex("cannot join 127.0.0.1:99999: .*port"));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(ClientFailure, AFullServersRefusalIsPassedOn) {
  const ServerProcess server({{"--max-players", "1"}});
  const Desktop desktop;
  Process first(desktop.player(server.address(), "ada"));
  first.read_line(errors, "joined");

  const TempFolder folder;
  const Outcome second = run(desktop.client(
      {server.address(), "--name", "bob", "--screenshot", folder.path() / "shot.png"}));
  EXPECT_EQ(second.status, 1);
  EXPECT_THAT(second.errors, testing::ContainsRegex("cannot join .*full"));
}

TEST(ClientFailure, AServerThatDiesIsAwaitedUntilThePlayerQuits) {
  ServerProcess server;
  const Desktop desktop;
  Process client(desktop.player(server.address(), "ada"));
  client.read_line(errors, "joined");

  server.signal(SIGKILL);
  client.read_line(errors, "stopped answering; reconnecting");
  EXPECT_TRUE(desktop.eventually_shows(shows_menu));
  desktop.quit_game();
  EXPECT_EQ(client.wait().status, 0);
}

TEST(ClientFailure, AScreenshotThatTheDiskRefuses) {
  const ServerProcess server;
  const Desktop desktop;
  const Outcome outcome =
      run(desktop.client({server.address(), "--screenshot", "/dev/full", "--after", "0"}));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("cannot write the screenshot /dev/full: No space"));
}

}  // namespace
}  // namespace patina

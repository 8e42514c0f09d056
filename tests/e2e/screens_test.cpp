// The start screen, the menus and the views, worked with real keys and a real mouse.

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "client/view/palette.hpp"
#include "common/os/whole_file.hpp"
#include "tests/e2e/desktop.hpp"
#include "tests/process_kit/server_process.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

using testing::HasSubstr;

// A client with a home of its own, which it keeps from one run to the next.
class Screens : public testing::Test {
 protected:
  Process& launch(std::vector<std::string> arguments = {}) {
    arguments.insert(arguments.end(), {"--size", "800x600"});
    Launch client = desktop.client(std::move(arguments));
    client.variables["XDG_CONFIG_HOME"] = client.variables["XDG_DATA_HOME"] = home.path();
    desktop.xdotool({"mousemove", "400", "5"});
    return client_.emplace(client);
  }
  [[nodiscard]] std::string file(const char* name) const {
    return read_whole_text(home.path() / "patina" / name, 100'000).value_or("");
  }

  const Desktop desktop;
  TempFolder home;

 private:
  std::optional<Process> client_;
};

TEST_F(Screens, ANameAnAddressAndAPasswordAreTypedAndRemembered) {
  ServerProcess server({{"--password", "open sesame"}});
  Process& first = launch();
  ASSERT_TRUE(desktop.eventually_shows(shows_menu));
  desktop.press_in_menu({"Up", "Up", "Up"});
  desktop.xdotool({"key", "ctrl+u", "type", "zoe"});
  desktop.press_in_menu({"Down"});
  desktop.xdotool({"type", server.address()});
  desktop.xdotool({"key", "Return"});
  first.read_line(errors, "needs a password");
  ASSERT_TRUE(desktop.eventually_shows([](const Screenshot& screen) {
    return screen.count({{100, 0}, {700, 150}}, palette::panel) == 0 && shows_menu(screen);
  }));
  desktop.xdotool({"type", "open sesame"});
  desktop.xdotool({"key", "Return"});
  first.read_line(errors, "joined");
  EXPECT_THAT(server.value("players"), HasSubstr("zoe"));
  desktop.quit_game();
  EXPECT_EQ(first.wait().status, 0);
  EXPECT_EQ(file("recent.txt"), server.address() + "\n");
  EXPECT_THAT(file("client.toml"), testing::Not(HasSubstr("sesame")));

  Process& second = launch();
  ASSERT_TRUE(desktop.eventually_shows(shows_menu));
  desktop.xdotool({"key", "Return"});
  second.read_line(errors, "connecting to " + server.address() + " as zoe");
}

TEST_F(Screens, AHostedGameTakesAGuestAndIsSavedAndStoppedWithItsHost) {
  Process& host = launch();
  ASSERT_TRUE(desktop.eventually_shows(shows_menu));
  desktop.xdotool({"key", "Down", "Return", "Return"});
  const std::string joined = host.read_line(errors, "patina-client: joined 127.0.0.1:");

  const Desktop other;
  Process guest(other.player(joined.substr(joined.rfind(' ') + 1), "guest"));
  guest.read_line(errors, "joined");
  desktop.quit_game();
  EXPECT_EQ(host.wait().status, 0);
  guest.read_line(errors, "shutting down");
  const Outcome saved =
      run({{program_path("patina-server"), "sim", "--data", home.path() / "patina/hosted"}},
          "expect guest health 10\n");
  EXPECT_FALSE(std::filesystem::exists(home.path() / "patina/servers")) << "no key is pinned";
  EXPECT_EQ(saved.status, 0) << saved.output << saved.errors;
}

TEST_F(Screens, AReboundKeyWorksAtOnceAndAfterARestart) {
  ServerProcess server(bare_world());
  for (const bool rebinds : {true, false}) {
    Process& client = launch({server.address(), "--name", "ada"});
    client.read_line(errors, "joined");
    server.value(rebinds ? "give ada plank as plank" : "give ada bat as bat");
    if (rebinds) {
      desktop.xdotool({"key", "Escape", "Down", "Return", "Up", "Up", "Return"});
      desktop.xdotool({"key", "--repeat", "6", "Down"});
      desktop.xdotool({"key", "Return", "g", "Escape", "Escape", "Escape"});
    }
    desktop.xdotool({"key", "g"});
    const std::string where = rebinds ? "get plank location" : "get bat location";
    EXPECT_TRUE(eventually([&] { return server.value(where) == "ground"; }));
    desktop.quit_game();
    EXPECT_EQ(client.wait().status, 0);
  }
  EXPECT_THAT(file("client.toml"), HasSubstr(R"(drop = ["G", "Pad B"])"));
}

TEST_F(Screens, ThroughTheEyesTheMouseTurnsAndAShotHitsTheSecondClient) {
  ServerProcess server(bare_world());
  launch({server.address(), "--name", "ada"}).read_line(errors, "joined");
  const Desktop other;
  Process bob(other.player(server.address(), "bob"));
  bob.read_line(errors, "joined");
  for (const char* command : {"teleport ada 20 20", "teleport bob 80 80", "give ada magnum"})
    server.value(command);
  const auto number = [&](const char* field) {
    return std::stod(server.value(std::string("get ") + field));
  };

  desktop.xdotool({"mousemove", "700", "300", "key", "v"});
  ASSERT_TRUE(desktop.eventually_shows([](const Screenshot& screen) {
    return screen.count(screen.whole(), palette::daylight) > 50'000;
  }));
  ASSERT_TRUE(eventually([&] {
    desktop.xdotool({"mousemove_relative", "--", "-60", "0"});
    return number("ada facing") > 20 && number("ada facing") < 180;
  }));
  desktop.xdotool({"keydown", "w"});
  ASSERT_TRUE(eventually([&] { return number("ada y") > 21; }));
  desktop.xdotool({"keyup", "w"});
  const Vec2 ahead = Angle::from_degrees(number("ada facing")).direction();
  const Vec2 walked = normalised({number("ada x") - 20, number("ada y") - 20});
  EXPECT_GT(dot(ahead, walked), 0.9);

  EXPECT_TRUE(eventually([&] {
    server.value(fmt::format("teleport bob {} {}", number("ada x") + 5 * ahead.x,
                             number("ada y") + 5 * ahead.y));
    desktop.xdotool({"click", "1"});
    return number("bob health") < 10;
  }));
  other.xdotool({"keydown", "Tab"});
  EXPECT_TRUE(other.eventually_shows([](const Screenshot& screen) {
    return screen.count({{200, 90}, {600, 150}}, palette::row) > 4000;
  })) << "his own row of the scoreboard";
}

TEST_F(Screens, ItemsOfEveryKindTakeFewDrawCallsOverASlowLink) {
  ServerProcess server(bare_world());
  Process& client =
      launch({server.address(), "--name", "ada", "--stats", "--delay", "100", "--loss", "5"});
  client.read_line(errors, "joined");
  server.value("teleport ada 20 20");
  int count = 0;
  for (const char* type : {"rifle", "shotgun", "sniper_rifle", "smg", "bat", "knife", "banana",
                           "grenade", "plank", "healing_potion", "dungeon_map", "huge_sword"}) {
    for (int copy = 0; copy < 25; ++copy, ++count)
      server.value(fmt::format("spawn {} {} {}", type, 17 + count * 0.02, 22 + copy * 0.1));
  }
  server.value("give ada magnum as last");
  server.value("condition last rusty on");
  ASSERT_TRUE(desktop.eventually_shows(
      [](const Screenshot& screen) { return screen.count(screen.whole(), rust) > 5000; }));
  desktop.quit_game();
  const auto stats = nlohmann::json::parse(client.wait().output);
  EXPECT_GT(stats.at("items_in_view"), count / 2) << "a lost delta may still be on its way";
  EXPECT_THAT(stats.at("draw_calls").get<int>(), testing::AllOf(testing::Gt(5), testing::Le(100)));
}

}  // namespace
}  // namespace patina

// The clients for Linux, Windows and the browser in one game, each on a display of its own and
// driven by real key and mouse events. Variables say where the last two are.

#include <csignal>
#include <cstdlib>
#include <list>

#include <gmock/gmock.h>
#include <unistd.h>

#include "client/view/palette.hpp"
#include "tests/cluster_kit/postgres_process.hpp"
#include "tests/e2e/desktop.hpp"
#include "tests/process_kit/server_process.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

constexpr Rect own_windows{{0, 0}, {380, 500}};
constexpr Rect other_windows{{420, 0}, {800, 500}};
constexpr glm::ivec2 first_slot{50, 72};

const char* windows_zip() { return std::getenv("PATINA_WINDOWS_ZIP"); }
const char* web_folder() { return std::getenv("PATINA_WEB_FOLDER"); }

class Game {
 public:
  explicit Game(std::vector<std::string> flags) : server(with_page(std::move(flags))) {}

  [[nodiscard]] std::string link() const {
    const std::string log = server.text(Process::Stream::errors);
    const std::size_t start = log.find("http://");
    return log.substr(start, log.find('\n', start) - start);
  }
  bool has(const std::string& name) {
    return server.value("players").find('"' + name + '"') != std::string::npos;
  }
  bool answers(const std::string& command, const std::string& expected) {
    return eventually([&] { return server.value(command) == expected; });
  }

  ServerProcess server;

 private:
  static Launch with_page(std::vector<std::string> flags) {
    if (web_folder() != nullptr)
      flags.insert(flags.end(), {"--web-port", "0", "--web-dir", web_folder()});
    return {std::move(flags)};
  }
};

// Whatever it starts keeps its files in `home`.
class Computer {
 public:
  explicit Computer(std::string player) : name(std::move(player)) {}
  Computer(const Computer&) = delete;
  Computer& operator=(const Computer&) = delete;
  ~Computer() { stop(); }

  void start_linux(const Game& game) {
    process_.emplace(desktop.player(game.server.address(), name));
  }

  void start_windows(const Game& game) {
    const fs::path folder = home.path() / "Spiele für Zoë";
    ASSERT_EQ(run({{"unzip", "-qo", windows_zip(), "-d", folder}}).status, 0);
    Launch launch = desktop.player(game.server.address(), name);
    launch.arguments[0] = folder / "patina-client.exe";
    launch.arguments.insert(launch.arguments.begin(), "wine");
    launch.variables.erase("SDL_VIDEODRIVER");
    launch.variables.insert({{"WINEPREFIX", home.path() / "wine"},
                             {"WINEDLLOVERRIDES", "mscoree,mshtml="},
                             {"LC_ALL", "C.UTF-8"},
                             {"USER", "Zoë Ünal"}});
    process_.emplace(launch);
  }

  [[nodiscard]] Launch browser(const std::string& url) const {
    Launch launch = desktop.client({"--kiosk", "--window-position=0,0", "--window-size=801,601",
                                    "--no-first-run", "--test-type", "--enable-unsafe-swiftshader",
                                    "--use-angle=swiftshader", "--disable-background-networking",
                                    "--disable-component-update", "--disable-sync",
                                    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                                    "--user-data-dir=" + (home.path() / "browser").string(), url});
    launch.arguments[0] = "chromium";
    if (geteuid() == 0) launch.arguments.emplace_back("--no-sandbox");
    return launch;
  }
  void start_browser(const std::string& url) { process_.emplace(browser(url)); }

  void stop() {
    if (!process_) return;
    process_->signal(SIGTERM);
    eventually([this] { return !process_->running(); });
    process_.reset();
    if (fs::exists(home.path() / "wine"))
      run({{"wineserver", "--kill"}, {{"WINEPREFIX", home.path() / "wine"}}});
  }

  // The first in the area's lowest row of buttons.
  void press_button(Rect area) const {
    const Rect buttons = desktop.wait_for(palette::button, area);
    desktop.click({buttons.low.x + 20, buttons.high.y - 8});
  }

  std::string name;
  TempFolder home;
  Desktop desktop;

 private:
  std::optional<Process> process_;
};

void start_all(Game& game, std::list<Computer>& computers) {
  computers.emplace_back("ada").start_linux(game);
  if (windows_zip() != nullptr) computers.emplace_back("con").start_windows(game);
  if (web_folder() != nullptr)
    computers.emplace_back("eve").start_browser(game.link() + "/?name=eve");
  for (const Computer& computer : computers) {
    ASSERT_TRUE(eventually([&] { return game.has(computer.name); })) << computer.name;
    // The health bar shows that it is playing.
    std::ignore = computer.desktop.wait_for(palette::health, {{0, 500}, {200, 600}});
    computer.desktop.click({400, 100});
  }
}

void trade(Game& game, const Computer& giver, const Computer& taker) {
  game.server.value(fmt::format("teleport {} 60 60", giver.name));
  const std::string taker_id = game.server.value(fmt::format("teleport {} 62 60", taker.name));
  for (const Computer* side : {&giver, &taker}) side->desktop.xdotool({"key", "i"});
  for (const Computer* side : {&giver, &taker}) side->press_button(own_windows);
  std::ignore = giver.desktop.wait_for(palette::button, other_windows);
  giver.desktop.click(first_slot);
  // The offer is brown, and for a second after it nobody can accept.
  for (const Computer* side : {&giver, &taker}) {
    ASSERT_TRUE(side->desktop.eventually_shows([](const Screenshot& screen) {
      const auto buttons = screen.find(other_windows, palette::button);
      return screen.count(other_windows, is_brown) > 80 && buttons && buttons->size().x > 100;
    })) << side->name;
    side->press_button(other_windows);
  }
  ASSERT_TRUE(game.answers("get gun holder", taker_id));
  for (const Computer* side : {&giver, &taker}) side->desktop.xdotool({"key", "i"});
  game.server.value(fmt::format("teleport {} 20 20", giver.name));
}

TEST(Platforms, AllWalkSeeOneGunRustAndPassItRoundByTrading) {
  Game game({"--pack", "test", "--map", "empty"});
  std::list<Computer> computers;
  ASSERT_NO_FATAL_FAILURE(start_all(game, computers));
  ASSERT_GT(computers.size(), 1);
  for (const Computer& computer : computers) {
    game.server.value(fmt::format("teleport {} 5 5", computer.name));
    computer.desktop.xdotool({"keydown", "d"});
    EXPECT_TRUE(eventually([&] {
      return std::stod(game.server.value("get " + computer.name + " x")) > 6;
    })) << computer.name;
    computer.desktop.xdotool({"keyup", "d"});
  }
  for (const Computer& computer : computers) {
    game.server.value(fmt::format("teleport {} 20 20", computer.name));
    EXPECT_EQ(computer.desktop.screen().count({{450, 150}, {750, 450}}, is_brown), 0);
  }
  game.server.value("spawn magnum 24 20 as gun");
  for (const Computer& computer : computers) {
    EXPECT_TRUE(computer.desktop.eventually_shows([](const Screenshot& screen) {
      return screen.count({{450, 150}, {750, 450}}, is_brown) > 80;
    })) << computer.name;
  }

  ASSERT_TRUE(game.answers("get gun holder", game.server.value("teleport ada 24 20")));
  for (auto giver = computers.begin(); giver != computers.end(); ++giver) {
    const auto taker = std::next(giver) != computers.end() ? std::next(giver) : computers.begin();
    ASSERT_NO_FATAL_FAILURE(trade(game, *giver, *taker)) << giver->name;
  }
  EXPECT_EQ(game.server.value("total magnum"), "1");
}

TEST(Platforms, AllDrawSalvageAlike) {
  Game game({"--pack", "salvage"});
  std::list<Computer> computers;
  ASSERT_NO_FATAL_FAILURE(start_all(game, computers));
  for (const Computer& computer : computers) {
    game.server.value(fmt::format("teleport {} 22.5 21.5", computer.name));
    // Grass is a texture, and the foreman's hat is on a skinned model.
    EXPECT_TRUE(computer.desktop.eventually_shows([](const Screenshot& screen) {
      const auto is_green = [](Color c) { return c.g > c.r + 20 && c.g > c.b + 40; };
      const auto is_yellow = [](Color c) { return c.r > 190 && c.g > 160 && c.b < 90; };
      return screen.count(screen.whole(), is_green) > 50'000 &&
             screen.count({{520, 265}, {620, 320}}, is_yellow) > 100;
    })) << computer.name;
  }
}

TEST(Platforms, AllFollowTheirCharactersToAnotherWorldAndBack) {
  if (!PostgresProcess::is_installed()) GTEST_SKIP() << PostgresProcess::missing;
  const PostgresProcess database;
  Game camp({"--pack", "test", "--map", "empty", "--cluster", database.url(), "--world", "camp"});
  Game town({"--pack", "test", "--map", "empty", "--cluster", database.url(), "--world", "town"});
  std::list<Computer> computers;
  ASSERT_NO_FATAL_FAILURE(start_all(camp, computers));
  for (const Computer& computer : computers) {
    const std::string gun = camp.server.value("give " + computer.name + " magnum");
    camp.server.value("condition " + gun + " rusty on");
    camp.server.value("travel " + computer.name + " town");
    ASSERT_TRUE(eventually([&] { return town.has(computer.name); })) << computer.name;
    town.server.value(fmt::format("teleport {} 20 20", computer.name));
    EXPECT_TRUE(computer.desktop.eventually_shows([](const Screenshot& screen) {
      return screen.count({{200, 500}, {600, 600}}, is_brown) > 80;
    })) << computer.name;
    town.server.value("travel " + computer.name + " camp");
    EXPECT_TRUE(eventually([&] { return camp.has(computer.name); })) << computer.name;
  }
}

TEST(Platforms, ABrowserIsTheSameCharacterOnItsNextVisitAndStaysWhileItsTabIsHidden) {
  if (web_folder() == nullptr) GTEST_SKIP();
  Game game({"--pack", "test", "--map", "empty"});
  Computer computer("eve");
  computer.start_browser(game.link());
  ASSERT_TRUE(computer.desktop.eventually_shows(shows_menu));
  computer.desktop.click({20, 20});
  computer.desktop.press_in_menu({"e", "v", "e", "Return"});
  ASSERT_TRUE(eventually([&] { return game.has("eve"); }));
  const std::string id = game.server.value("teleport eve 5 5");
  // Chromium writes its local storage some seconds later, and a signal does not wait for that.
  ASSERT_TRUE(eventually([&] {
    return run({{"grep", "-r", "eve.key", computer.home.path() / "browser/Default/Local Storage"}})
               .status == 0;
  }));
  computer.stop();
  ASSERT_TRUE(eventually([&] { return !game.has("eve"); }));

  computer.start_browser(game.link() + "/?name=eve");
  EXPECT_TRUE(game.answers("get " + id + " away", "false"));

  // A second start opens another tab in front. The server waits 10 s for one that is silent.
  run(computer.browser("about:blank"));
  ASSERT_TRUE(computer.desktop.eventually_shows([](const Screenshot& screen) {
    return screen.count(screen.whole(), Color{255, 255, 255}) > 200'000;
  }));
  std::this_thread::sleep_for(std::chrono::seconds{20});
  EXPECT_TRUE(game.has("eve"));
  EXPECT_THAT(game.server.text(Process::Stream::errors),
              testing::Not(testing::HasSubstr("timed out")));
}

}  // namespace
}  // namespace patina

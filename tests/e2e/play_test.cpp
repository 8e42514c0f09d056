#include <csignal>
#include <fstream>
#include <map>
#include <set>

#include <gmock/gmock.h>

#include "client/view/camera.hpp"
#include "client/view/hud/slots.hpp"
#include "client/view/palette.hpp"
#include "tests/e2e/desktop.hpp"
#include "tests/process_kit/server_process.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

constexpr float hand_height = 0.95F;
// The two sides of the inventory screen, above its footer.
constexpr Rect own_windows{{0, 0}, {380, 500}};
constexpr Rect other_windows{{420, 0}, {800, 500}};

// A real client on a display of its own, standing in a game.
class Player {
 public:
  Player(ServerProcess& server, const std::string& name, glm::vec2 at)
      : server_(server), client_(desktop.player(server.address(), name)), name_(name) {
    client_.read_line(errors, "joined");
    teleport(at);
  }

  Process& client() { return client_; }

  void teleport(glm::vec2 to) {
    server_.value(fmt::format("teleport {} {} {}", name_, to.x, to.y));
  }
  [[nodiscard]] glm::vec2 at() const {
    return {std::stof(server_.value("get " + name_ + " x")),
            std::stof(server_.value("get " + name_ + " y"))};
  }

  // Where on this player's screen to look.
  [[nodiscard]] Rect ground(glm::vec2 point) const { return around({point, 0.1F}); }
  [[nodiscard]] Rect hand_facing_east(glm::vec2 holder) const {
    return around({holder.x + 0.8F, holder.y, hand_height + 0.1F});
  }
  [[nodiscard]] Rect card(int slot) const { return slot_card(slot, 3, desktop.size()); }

  const Desktop desktop;

 private:
  [[nodiscard]] Rect around(glm::vec3 point) const {
    return Rect::around(Camera({at(), hand_height}, desktop.size()).pixel_of(point), {60, 44});
  }

  ServerProcess& server_;
  Process client_;
  std::string name_;
};

bool brown_mesh(const Screenshot& screen, Rect area) { return screen.count(area, is_brown) > 80; }

bool rust_background(const Screenshot& screen, Rect card) {
  return static_cast<float>(screen.count(card, rust)) > card.size().x * card.size().y / 2;
}

bool answers(ServerProcess& server, const std::string& command, const std::string& expected) {
  return eventually([&] { return server.value(command) == expected; });
}

// The Magnum has the test pack's plain shapes, and the Rifle the game's own model.
class RustOnScreen : public testing::TestWithParam<std::string> {};

TEST_P(RustOnScreen, EachViewTurnsBrownAndTheCleanOneBesideItDoesNot) {
  // However slow the machine is, only the console rusts a gun here.
  TempFolder pack;
  pack.write("pack.toml", "name = \"dry\"\nrequires = [\"base\"]\n");
  pack.write("guns.toml", fmt::format("[patch.\"base:{}\".rustable]\nafter = 3600\n", GetParam()));
  ServerProcess server({{"--pack", "test", "--pack", pack.path(), "--map", "empty"}});
  Player ada(server, "ada", {20, 20});
  server.value("player bob 16 22");
  server.value("player eve 22 22");
  for (const auto& [holder, name] : {std::pair<std::string, std::string>{"ada", "held"},
                                     {"ada", "stored"},
                                     {"bob", "bobs"},
                                     {"eve", "eves"}}) {
    server.value(fmt::format("give {} {} as {}", holder, GetParam(), name));
  }
  server.value(fmt::format("spawn {} 16 19 as west", GetParam()));
  server.value(fmt::format("spawn {} 24 19 as east", GetParam()));

  const std::map<std::string, Rect> places{{"west", ada.ground({16, 19})},
                                           {"east", ada.ground({24, 19})},
                                           {"own hand", ada.hand_facing_east({20, 20})},
                                           {"bob's hand", ada.hand_facing_east({16, 22})},
                                           {"eve's hand", ada.hand_facing_east({22, 22})},
                                           {"slot 1", ada.card(0)},
                                           {"slot 2", ada.card(1)}};
  std::set<std::string> rusty;
  const auto as_expected = [&](const Screenshot& screen) {
    return std::ranges::all_of(places, [&](const auto& place) {
      const auto& [name, area] = place;
      if (!rusty.contains(name)) return screen.count(area, is_brown) == 0;
      return name.starts_with("slot") ? rust_background(screen, area) : brown_mesh(screen, area);
    });
  };

  // Every place has its turn, which shows that a clean gun really was there before.
  const std::vector<std::pair<std::string, std::set<std::string>>> turns{
      {"west", {"west"}}, {"held", {"own hand", "slot 1"}}, {"bobs", {"bob's hand"}},
      {"east", {"east"}}, {"stored", {"slot 2"}},           {"eves", {"eve's hand"}}};
  for (const auto& [item, its_places] : turns) {
    server.value(fmt::format("condition {} rusty on", item));
    rusty.insert(its_places.begin(), its_places.end());
    ASSERT_TRUE(ada.desktop.eventually_shows(as_expected)) << "after " << item;
  }

  server.value("condition held rusty off");
  rusty.erase("own hand");
  rusty.erase("slot 1");
  EXPECT_TRUE(ada.desktop.eventually_shows(as_expected));
}

INSTANTIATE_TEST_SUITE_P(Guns, RustOnScreen, testing::Values("magnum", "rifle"),
                         [](const auto& gun) { return gun.param; });

TEST(MainJob, ADroppedMagnumRustsKeepsItsRoundsAndASecondClientSeesIt) {
  ServerProcess server(bare_world());
  Player ada(server, "ada", {47, 50});
  Player bob(server, "bob", {46, 53});

  // The wall at x = 50 stops the walk, however late the key is released.
  ada.desktop.xdotool({"mousemove", "700", "300", "keydown", "d"});
  ASSERT_TRUE(eventually([&] { return ada.at().x > 49.5; }));
  ada.desktop.xdotool({"keyup", "d"});
  ada.teleport({46, 50});
  server.value("spawn magnum 48.5 50 as gun");
  ada.desktop.xdotool({"keydown", "d"});
  ASSERT_TRUE(answers(server, "get gun location", "equipped"));
  ASSERT_TRUE(eventually([&] { return ada.at().x > 49.5; }));
  ada.desktop.xdotool({"keyup", "d", "click", "1"});
  ASSERT_TRUE(answers(server, "get gun ammo", "11"));

  ada.desktop.xdotool({"key", "q"});
  ASSERT_TRUE(answers(server, "get gun location", "ground"));
  const glm::vec2 dropped = ada.at();
  ada.teleport({46, 50});
  ASSERT_TRUE(answers(server, "get gun rusty", "true"));
  for (const Player* player : {&ada, &bob}) {
    const Rect area = player->ground(dropped);
    EXPECT_TRUE(player->desktop.eventually_shows(
        [&](const auto& screen) { return brown_mesh(screen, area); }));
  }

  ada.desktop.xdotool({"keydown", "Right"});
  ASSERT_TRUE(answers(server, "get gun location", "equipped"));
  ASSERT_TRUE(eventually([&] { return ada.at().x > 49.5; }));
  ada.desktop.xdotool({"keyup", "Right"});
  EXPECT_EQ(server.value("get gun ammo"), "11");
  EXPECT_DOUBLE_EQ(std::stod(server.value("get gun cooldown")), 1.0);
  EXPECT_TRUE(ada.desktop.eventually_shows(
      [&](const Screenshot& screen) { return rust_background(screen, ada.card(0)); }));
  ada.teleport({47, 50});  // At the wall, her hands are turned aside.
  const Rect hand = bob.hand_facing_east(ada.at());
  EXPECT_TRUE(
      bob.desktop.eventually_shows([&](const auto& screen) { return brown_mesh(screen, hand); }));

  ada.desktop.xdotool({"key", "space"});
  EXPECT_TRUE(answers(server, "get gun ammo", "10"));
  ada.desktop.quit_game();
  EXPECT_EQ(ada.client().wait().status, 0);
}

TEST(Keys, TypeALineOfChatWithoutPlaying) {
  ServerProcess server(bare_world());
  Player ada(server, "ada", {20, 20});
  server.value("give ada magnum as gun");
  const auto shows = [&](Color color) {
    return ada.desktop.eventually_shows([&](const Screenshot& screen) {
      return screen.count({{12, 380}, {200, 440}}, [&](Color seen) {
        return std::abs(seen.r - color.r) + std::abs(seen.b - color.b) < 70;
      }) > 5;
    });
  };
  ada.desktop.xdotool({"key", "Return"});
  ASSERT_TRUE(shows(palette::accent));
  ada.desktop.xdotool({"type", "a quad wedgex"});
  ada.desktop.xdotool({"key", "BackSpace", "Return"});
  EXPECT_THAT(server.read_line(errors, "chat:"), testing::EndsWith("<ada> a quad wedge"));
  EXPECT_EQ(ada.at(), glm::vec2(20, 20));
  EXPECT_EQ(server.value("get gun location"), "equipped");
  EXPECT_EQ(server.value("get gun ammo"), "12");

  // Esc closes the line, and not the game.
  ada.desktop.xdotool({"key", "Return", "Escape", "space"});
  EXPECT_TRUE(answers(server, "get gun ammo", "11"));
  server.value("say Well met, and welcome");
  EXPECT_TRUE(shows(palette::flash));
}

TEST(Keys, SelectReloadInteractAndAim) {
  ServerProcess server(bare_world());
  Player ada(server, "ada", {20, 20});
  for (const char* name : {"first", "second", "third"}) {
    server.value(fmt::format("give ada magnum as {}", name));
  }
  ada.desktop.xdotool({"mousemove", "400", "100", "key", "3"});
  ASSERT_TRUE(answers(server, "get third location", "equipped"));
  ada.desktop.xdotool({"click", "4"});
  ASSERT_TRUE(answers(server, "get second location", "equipped"));

  server.value("set second loaded 1");
  ASSERT_TRUE(eventually([&] {
    ada.desktop.xdotool({"key", "r"});
    return server.value("get second loaded") == "6";
  }));

  server.value("spawn rifle 20.5 20 as rifle");
  ada.desktop.xdotool({"key", "e"});
  ASSERT_TRUE(answers(server, "get rifle location", "equipped"));
  EXPECT_NEAR(std::stod(server.value("get ada facing")), 90, 1);

  ada.desktop.xdotool({"key", "w"});
  EXPECT_TRUE(eventually([&] { return ada.at().y > 20; })) << "the shortest tap takes a step";
}

TEST(Keys, ThrowAndTakeFromAChest) {
  ServerProcess server(bare_world());
  Player ada(server, "ada", {20, 20});
  server.value("give ada plank as plank");
  ada.desktop.xdotool({"mousemove", "400", "100", "keydown", "q"});
  ASSERT_TRUE(eventually([&] { return server.value("get ada windup_start") != "0"; }));
  ASSERT_TRUE(ada.desktop.eventually_shows([](const Screenshot& screen) {
    return screen.count(screen.whole(), palette::flash) > 600;
  })) << "the bar fills";
  ada.desktop.xdotool({"keyup", "q"});
  EXPECT_TRUE(eventually([&] { return std::stod(server.value("get plank y")) > 24; }));

  server.value("spawn chest 21.2 20 as chest");
  server.value("give chest magnum as gun");
  server.value("condition gun rusty on");
  ada.desktop.xdotool({"key", "e"});
  ada.desktop.click(ada.desktop.wait_for(rust, other_windows).centre());
  EXPECT_TRUE(answers(server, "get gun location", "equipped"));
  EXPECT_EQ(server.value("get gun ammo"), "12") << "that click fired nothing";
}

TEST(Trade, TwoClientsSwapGunsByDragging) {
  ServerProcess server(bare_world());
  const Player ada(server, "ada", {20, 20});
  const Player bob(server, "bob", {20, 22});
  server.value("give ada magnum as magnum");
  server.value("give bob rifle as rifle");
  // Rust's colour shows where they are on the screen.
  server.value("condition magnum rusty on");
  server.value("condition rifle rusty on");
  const std::string adas = server.value("get magnum holder");
  const std::string bobs = server.value("get rifle holder");

  for (const Desktop* desktop : {&ada.desktop, &bob.desktop}) {
    desktop->xdotool({"key", "i"});
    const Rect buttons = desktop->wait_for(palette::button, own_windows);
    desktop->click({buttons.centre().x, buttons.high.y - 10});
  }
  for (const auto& [giver, taker] : {std::pair{&ada, &bob}, {&bob, &ada}}) {
    const Rect given = giver->desktop.wait_for(palette::drop_area, other_windows);
    giver->desktop.drag(giver->desktop.wait_for(rust, own_windows).centre(), given.centre());
    ASSERT_TRUE(taker->desktop.eventually_shows([](const Screenshot& screen) {
      const auto own_offer = screen.find(other_windows, palette::drop_area);
      return own_offer &&
             screen.count({{own_offer->low.x, own_offer->high.y}, other_windows.high}, rust) > 100;
    })) << "the offer shows under what the other gives";
  }
  EXPECT_EQ(server.value("get magnum holder"), adas);

  // Accept is left of Decline, and does nothing for a second after a change.
  ASSERT_TRUE(eventually([&] {
    for (const Desktop* desktop : {&ada.desktop, &bob.desktop}) {
      const Screenshot screen = desktop->screen();
      const auto own_offer = screen.find(other_windows, palette::drop_area);
      const auto buttons = screen.find(other_windows, palette::button);
      if (own_offer && buttons) desktop->click({own_offer->low.x + 20, buttons->centre().y});
    }
    return server.value("get magnum holder") == bobs;
  }));
  EXPECT_EQ(server.value("get rifle holder"), adas);
  EXPECT_EQ(server.value("get magnum ammo"), "12") << "no click fired it";
  for (const Desktop* desktop : {&ada.desktop, &bob.desktop}) {
    EXPECT_TRUE(desktop->eventually_shows([](const Screenshot& screen) {
      return screen.count(other_windows, palette::drop_area) == 0 &&
             screen.count(own_windows, rust) > 100;
    }));
  }
}

TEST(Sound, AShotReachesTheAudioDevice) {
  ServerProcess server(bare_world());
  const Desktop desktop;
  const TempFolder folder;
  const auto file = folder.path() / "sound.raw";
  Launch launch = desktop.player(server.address(), "ada");
  launch.arguments.insert(launch.arguments.begin(),
                          {"env", "SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=" + file.string()});
  Process client(launch);
  client.read_line(errors, "joined");
  const auto is_loud = [&] {
    std::ifstream samples(file, std::ios::binary);
    return std::any_of(std::istreambuf_iterator<char>(samples), {},
                       [](char byte) { return byte != 0; });
  };
  EXPECT_FALSE(is_loud());
  server.value("give ada magnum");
  server.value("input ada use");
  EXPECT_TRUE(eventually(is_loud));
}

TEST(Window, FollowsAResizeAndLeavesOnASignal) {
  ServerProcess server(bare_world());
  Player ada(server, "ada", {20, 20});
  server.value("give ada magnum as gun");
  server.value("condition gun rusty on");

  ada.desktop.xdotool({"search", "--name", "Patina: ada", "windowsize", "500", "380"});
  EXPECT_TRUE(ada.desktop.eventually_shows([](const Screenshot& screen) {
    return rust_background(screen, slot_card(0, 3, {500, 380}));
  }));
  ada.client().signal(SIGTERM);
  EXPECT_EQ(ada.client().wait().status, 0);
}

TEST(ScreenshotKey, ShowsTheGameTheRightWayUp) {
  const ServerProcess server;
  const Desktop desktop({1280, 720});
  const TempFolder folder;
  const auto file = folder.path() / "yard.png";
  const Outcome outcome =
      run(desktop.client({server.address(), "--screenshot", file, "--after", "0.5"}));
  ASSERT_EQ(outcome.status, 0) << outcome.errors;

  const Screenshot picture = read_png(file);
  ASSERT_EQ(picture.size, glm::ivec2(1280, 720));
  const Rect selected = slot_card(0, 3, picture.size).grown(4);
  EXPECT_GT(picture.count(selected, palette::accent), 1000);
}

}  // namespace
}  // namespace patina

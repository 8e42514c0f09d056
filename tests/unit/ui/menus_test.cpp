#include "client/ui/menus.hpp"

#include <gmock/gmock.h>

#include "proto/wire/control.hpp"

namespace patina {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using Kind = Gesture::Kind;
using Screen = Menus::Screen;

class Screens : public testing::Test {
 protected:
  const std::vector<Text>& texts() {
    frame_.start(window);
    menus.draw(frame_);
    return frame_.menu.texts;
  }
  std::vector<std::string> words() {
    std::vector<std::string> all;
    for (const Text& text : texts()) all.push_back(text.words);
    return all;
  }
  void click(const std::string& label) {
    const auto text = std::ranges::find(texts(), label, &Text::words);
    ASSERT_NE(text, frame_.menu.texts.end()) << label;
    menus.take({Kind::press, "Mouse Left", Meaning::click, text->at}, window);
  }
  void press(Meaning meaning, std::string name = "") {
    menus.take({Kind::press, std::move(name), meaning}, window);
  }
  void type(std::string text) { menus.take({Kind::text, std::move(text)}, window); }
  template <class Wanted>
  Wanted chosen() {
    return std::get<Wanted>(menus.take_action().value());
  }

  glm::ivec2 window{800, 600};
  Preferences preferences;
  Menus menus{preferences, std::identity(), {"ada"}};

 private:
  Frame frame_;
};

TEST_F(Screens, WhatIsTypedIsJoinedWithAndAPasswordIsNeverShown) {
  menus.show_start({});
  click("Name");
  type("é");
  press(Meaning::erase);
  type("m");
  press(Meaning::down);
  type(" example.org:1 ");
  press(Meaning::down);
  type("pw€");
  EXPECT_THAT(words(), Contains("•••_"));
  press(Meaning::accept);
  const Form form = chosen<menu_action::Join>().form;
  EXPECT_EQ(form.name + form.server + form.password, "adamexample.org:1pw€");
  EXPECT_EQ(preferences.name, "adam");
}

TEST_F(Screens, ABlankNameIsRefusedInWords) {
  menus.show_start({});
  click("Name");
  press(Meaning::clear);
  click("Join");
  EXPECT_FALSE(menus.take_action());
  EXPECT_THAT(words(), Contains(testing::StartsWith("Name: ")));
}

TEST_F(Screens, ARecentServerIsNotSentAnothersPassword) {
  menus.show_start({"one", "two"});
  click("Password");
  type("for one");
  click("two");
  const Form form = chosen<menu_action::Join>().form;
  EXPECT_EQ(form.server, "two");
  EXPECT_EQ(form.password, "");
}

TEST_F(Screens, APasswordGoesOnlyWhereItWasMeantFor) {
  menus.show_start({"one"});
  click("Host a game");
  click("Password");
  type("mine");
  press(Meaning::accept);
  EXPECT_EQ(chosen<menu_action::Host>().form.password, "mine");
  menus.show_start({"one"});
  click("Password");
  type("theirs");
  press(Meaning::accept);
  EXPECT_EQ(chosen<menu_action::Join>().form.password, "theirs");
  click("Server");
  type("2");
  press(Meaning::accept);
  EXPECT_EQ(chosen<menu_action::Join>().form.password, "");
}

TEST_F(Screens, PlayingOnThroughAHiccupDoesNotLeaveTheGame) {
  const Wait hiccup{.title = "Waiting", .interrupts = true};
  menus.show_wait(hiccup);
  for (const Meaning meaning : {Meaning::accept, Meaning::back}) press(meaning, "Pad A");
  click("Waiting");
  EXPECT_FALSE(menus.take_action());
  press(Meaning::back, "Escape");
  menus.show_wait(hiccup);
  click("Leave the game");
  EXPECT_TRUE(std::holds_alternative<menu_action::Leave>(menus.take_action().value()));
}

TEST_F(Screens, EveryFailureHasAWayOn) {
  menus.show_failure({"Could not join", "the server is full (8 players)"});
  EXPECT_THAT(words(), Contains("The server is full (8 players)."));
  press(Meaning::accept);
  EXPECT_EQ(chosen<menu_action::Join>().form.server, Menus::usual_server);

  menus.show_failure({"Could not join", "wrong password", true});
  type("right");
  press(Meaning::accept);
  EXPECT_EQ(chosen<menu_action::Join>().form.password, "right");

  menus.show_failure({.changed_key = ServerTrust::Change{}});
  press(Meaning::accept);
  EXPECT_TRUE(std::holds_alternative<menu_action::Leave>(menus.take_action().value()))
      << "Enter is safe";
  click("Trust the new key, and join");
  EXPECT_TRUE(chosen<menu_action::Join>().trusts_new_key);
}

TEST_F(Screens, HostingIsPrivateUnlessOpenedAndIsWhatIsTriedAgain) {
  menus.show_start({});
  click("Host a game");
  click("Start");
  EXPECT_FALSE(chosen<menu_action::Host>().open_to_network);
  click("Open to");
  menus.show_failure({"Could not host", "no"});
  click("Try again");
  EXPECT_TRUE(chosen<menu_action::Host>().open_to_network);
}

TEST_F(Screens, SettingsChangeWithinTheirLimitsAndKeysAreRebound) {
  menus.show_pause();
  click("Settings");
  click("Volume");
  EXPECT_EQ(preferences.volume, 90);
  for (int step = 0; step < 3; ++step) press(Meaning::right);
  EXPECT_EQ(preferences.volume, 100);

  click("Keys and buttons");
  click("Drop");
  press(Meaning::back, "Escape");
  EXPECT_EQ(preferences.keys, Bindings());
  click("Drop");
  press(Meaning::none, "R");
  EXPECT_EQ(preferences.keys.action_of("R"), Action::drop);
  EXPECT_THAT(words(), Contains(HasSubstr("taken from \"Reload\"")));

  EXPECT_THAT(words(), Not(Contains("Reset them all")));
  for (int step = 0; step < 7; ++step) press(Meaning::up);
  click("Reset them all");
  EXPECT_EQ(preferences.keys, Bindings());
  for (int step = 0; step < 3; ++step) press(Meaning::back, "Escape");
  EXPECT_EQ(menus.screen(), Screen::none);
}

TEST_F(Screens, LeavingTheKeysReturnsToTheirRow) {
  menus.show_pause();
  click("Settings");
  click("Keys and buttons");
  press(Meaning::back, "Escape");
  press(Meaning::accept);
  EXPECT_EQ(menus.screen(), Screen::keys);
}

TEST_F(Screens, TheFullestFitsEveryWindow) {
  menus.warn("something");
  menus.show_start({"a", "b", "c", "d"});
  for (const glm::ivec2 size : {glm::ivec2{480, 360}, {800, 600}, {1280, 720}, {480, 2000}}) {
    window = size;
    for (const Text& text : texts()) {
      EXPECT_TRUE((Rect{{}, size}.grown(-text.size).contains(text.at))) << text.words;
    }
  }
}

TEST_F(Screens, ServersThatAnswerAreListedWithoutMovingTheFocus) {
  menus.show_start({"far.example", "gone.example"});
  for (int row = 0; row < 4; ++row) press(Meaning::up);
  const std::string near = describe_server({0, 0, protocol_version, "Scav Town", "scav:town", 2, 4},
                                           std::chrono::microseconds{2300});
  EXPECT_EQ(near, "2/4 on town · 3 ms · Scav Town");
  menus.list_servers({{"far.example", "far away"}, {"192.0.2.5:7777", near}});
  EXPECT_THAT(words(), testing::IsSupersetOf<std::string>({"far away", "No answer", near}));
  press(Meaning::accept);
  EXPECT_TRUE(std::holds_alternative<menu_action::Quit>(menus.take_action().value()));
  click("192.0.2.5:7777");
  EXPECT_EQ(chosen<menu_action::Join>().form.server, "192.0.2.5:7777");
}

TEST_F(Screens, APageHasOneServerAndMovesKeys) {
  Menus page(preferences, std::identity(), {"ada", "game.example"}, {.is_page = true});
  page.show_start({"other.example"});
  Frame frame;
  frame.start(window);
  page.draw(frame);
  for (const char* absent : {"Server", "Host a game", "other.example", "Quit"})
    EXPECT_THAT(frame.menu.texts, Not(Contains(testing::Field(&Text::words, absent))));
  for (const Meaning meaning : {Meaning::down, Meaning::accept})
    page.take({Kind::press, "", meaning}, window);
  EXPECT_TRUE(std::get<menu_action::MoveKey>(page.take_action().value()).is_export);
}

}  // namespace
}  // namespace patina

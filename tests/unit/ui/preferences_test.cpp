#include "client/ui/preferences.hpp"

#include <gmock/gmock.h>

#include "client/sdl/devices.hpp"
#include "common/os/whole_file.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

class Settings : public testing::Test {
 protected:
  Preferences load(std::string_view text) {
    temp.write("client.toml", text);
    return folder.load();
  }

  TempFolder temp;
  PreferenceFolder folder{temp.path(), input_named};
};

TEST_F(Settings, WhatIsSavedComesBack) {
  EXPECT_EQ(folder.load(), Preferences{});
  Preferences chosen{"Zoë \"{}\\", true, true, false, 30, 40, 250};
  chosen.keys.rebind(Action::drop, "\\");
  chosen.keys.rebind(Action::reload, "Pad A");
  chosen.keys.set(Action::debug, {});
  ASSERT_TRUE(folder.save({}, chosen));
  EXPECT_EQ(folder.load(), chosen);
  EXPECT_THAT(folder.faults(), IsEmpty());
}

TEST_F(Settings, OnlyWhatChangedIsWrittenSoAnothersChangesStay) {
  temp.write("client.toml", "hints = false\nkeys.drop = 'G'\n");
  ASSERT_TRUE(folder.save({.fullscreen = true}, {.first_person = true, .fullscreen = true}));
  Preferences expected{.first_person = true, .hints = false};
  expected.keys.set(Action::drop, {"G"});
  EXPECT_EQ(folder.load(), expected);
}

TEST_F(Settings, AFileAsPeopleSaveAndTypeItIsRead) {
  const Preferences chosen = load(
      "\xEF\xBB\xBFVolume = 40.0\r\n[KEYS]\r\nDrop = \" g \"\r\n"
      "use = [\"mouse right\", \"ENTER\", \"pad lt\"]\r\n");
  EXPECT_THAT(folder.faults(), IsEmpty());
  EXPECT_EQ(chosen.volume, 40);
  EXPECT_THAT(chosen.keys.of(Action::drop), ElementsAre("G"));
  EXPECT_THAT(chosen.keys.of(Action::use), ElementsAre("Mouse Right", "Return", "Pad LT"));
  EXPECT_THAT(chosen.keys.of(Action::chat), ElementsAre("Keypad Enter"));
}

TEST_F(Settings, AFaultIsNamedAndTheRestIsReadAndTheFileIsKept) {
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"volume = 101", "volume: must be a whole number from 0 to 100"},
           {"volume = true", "volume: must be a whole number from 0 to 100"},
           {"volum = 5", "volum: is not a setting (did you mean 'volume'?)"},
           {"fullscreen = \"yes\"", "fullscreen: must be true or false"},
           {"keys = 1", "keys: must be a table"},
           {"keys.jump = \"J\"", "jump: is not an action"},
           {"keys.drop = \"Any\"", "drop: 'Any' is not a key or a button"},
           {"keys.drop = \"escape\"", "drop: 'Escape' is kept for the menu"},
           {"keys.drop = [1]", "drop: must be a list of texts"}}) {
    const std::string text = "hints = false\n" + line + "\n";
    const Preferences chosen = load(text);
    EXPECT_EQ(chosen, Preferences{.hints = false}) << line;
    EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr("client.toml:2: " + cause)));
    EXPECT_THAT(folder.save({}, chosen).error(), HasSubstr(cause));
    EXPECT_EQ(read_whole_text(temp.path() / "client.toml", 1000).value(), text);
  }
  EXPECT_EQ(load("\n\nvolume = "), Preferences{});
  EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr("client.toml:3: ")));
}

TEST_F(Settings, TheLatestServersAreKeptOnceEach) {
  for (const char* server : {"a", "b", "c", "d", "e", "C"}) ASSERT_TRUE(folder.note_joined(server));
  EXPECT_THAT(folder.recent(), ElementsAre("C", "e", "d", "b"));
}

TEST(Bindings, ANewInputReplacesTheFirstOnItsSideAndLeavesItsOldAction) {
  Bindings keys;
  keys.rebind(Action::up, "E");
  EXPECT_THAT(keys.of(Action::up), ElementsAre("E", "Up", "Pad Up"));
  EXPECT_THAT(keys.of(Action::interact), ElementsAre("Pad A"));
  keys.rebind(Action::interact, "F");
  keys.rebind(Action::interact, "Pad LT");
  EXPECT_THAT(keys.of(Action::interact), ElementsAre("F", "Pad LT"));
  EXPECT_EQ(keys.action_of("W"), std::nullopt);
}

TEST(Bindings, EveryUsualOneIsARealInput) {
  const Bindings keys;
  for (std::size_t action = 0; action < action_count; ++action) {
    ASSERT_FALSE(keys.of(action_at(action)).empty());
    for (const std::string& input : keys.of(action_at(action)))
      EXPECT_EQ(input_named(input), input);
  }
  EXPECT_THAT(name_of(Action::slot_9), EndsWith("_9"));
}

}  // namespace
}  // namespace patina

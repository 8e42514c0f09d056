// A mod's windows and panels under the mouse and a controller.

#include <gmock/gmock.h>

#include "tests/support/modded.hpp"
#include "tests/support/screen_player.hpp"

namespace patina {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Not;

class Widgets : public testing::Test {
 protected:
  void open(const std::string& name) {
    game.value("call open " + name);
    player.settle();
  }

  Modded game{R"(
    local list = { kind = "box", scroll = 5 }
    for at = 1, 30 do list[at] = { kind = "button", key = "row" .. at, text = "Row " .. at } end
    local windows = {
      form = { title = "Form",
        { kind = "choice", key = "size", options = { "small", "large" } },
        { kind = "number", key = "count", min = 1, max = 9, step = 2 },
        { kind = "field", key = "name", max = 3 } },
      list = { list, { kind = "button", key = "end", text = "End" } },
      long = { { kind = "button", key = "long", text = ("Yes, and more. "):rep(12) .. "End" } },
      vote = { place = "top", { kind = "button", key = "yes", text = "Yes" } } }
    function open(name) patina.show(patina.find("ada"), name, windows[name]) end
    patina.on("clicked", function(_, _, key, value) note(key .. "=" .. tostring(value)) end)
    patina.on("dismissed", function() note("dismissed") end))"};
  Actor& ada = game.join("ada", {10, 10});
  ScreenPlayer player{game, ada};
};

TEST_F(Widgets, TheMouseStepsAndTypesValuesWithinTheirLimits) {
  open("form");
  EXPECT_THAT(player.words(), Not(Contains("Inventory")));
  player.click(player.place_of("▸"));
  player.click(player.place_of("+"));
  player.click(player.place_of("3"));
  player.type("100");
  player.click(player.place_of("×"));
  EXPECT_EQ(game.notes(), "size=large count=3 count=9 dismissed");
  EXPECT_FALSE(player.is_open());
}

TEST_F(Widgets, ALongButtonWraps) {
  open("long");
  const std::vector<Text> texts = player.texts();
  const auto last =
      std::ranges::find_if(texts, [](const Text& text) { return text.words.ends_with("End"); });
  ASSERT_NE(last, texts.end());
  EXPECT_LT(last->words.size(), 90);
  player.click(last->at);
  EXPECT_EQ(game.notes(), "long=nil");
}

TEST_F(Widgets, AControllerWorksThemAllAndSpellsText) {
  open("form");
  const auto pad = [&](const char* name, Meaning meaning) { player.tap(name, meaning); };
  pad("Pad A", Meaning::accept);
  pad("Pad Down", Meaning::down);
  pad("Pad Right", Meaning::right);
  pad("Pad A", Meaning::accept);
  pad("Pad Down", Meaning::down);
  pad("Pad A", Meaning::accept);
  for (int letter = 0; letter < 4; ++letter) pad("Pad Right", Meaning::right);
  pad("Pad Down", Meaning::down);
  pad("Pad A", Meaning::accept);
  pad("Pad B", Meaning::back);
  EXPECT_EQ(game.notes(), "size=large count=3 name=aab dismissed");
}

TEST_F(Widgets, TheKeysReachEveryRowOfABoxThatScrolls) {
  open("list");
  EXPECT_THAT(player.words(), Not(Contains("Row 30")));
  for (int row = 0; row < 30; ++row) player.tap("Down", Meaning::down);
  EXPECT_THAT(player.words(), AllOf(Contains("Row 30"), Not(Contains("Row 1"))));
  player.tap("Return", Meaning::accept);
  player.tap("Down", Meaning::down);
  player.tap("Return", Meaning::accept);
  EXPECT_EQ(game.notes(), "row30=nil end=nil");
}

TEST_F(Widgets, APanelTakesOnlyTheClicksOnItsButtons) {
  open("vote");
  EXPECT_FALSE(player.is_open());
  player.point({400, 400});
  EXPECT_FALSE(player.press("Mouse Left", Meaning::click));
  player.click(player.place_of("Yes"));
  EXPECT_EQ(game.notes(), "yes=nil");
}

}  // namespace
}  // namespace patina

// A mod's window that changes in every tick, on a line with a round trip of 150 ms and 5% loss.

#include "tests/support/modded.hpp"
#include "tests/support/screen_player.hpp"

namespace patina {
namespace {

constexpr const char* script = R"(
  function on_script_loaded()
    update:add(system("show", function(rows)
      for player in rows:each() do
        local window = { title = "Busy", "Tick " .. patina.tick() }
        -- These come and go, and move all that follows.
        for _ = 1, R:of().n > 0 and patina.tick() % 4 or 0 do window[#window + 1] = "Filler" end
        window[#window + 1] = { kind = "button", key = "count", text = "Count" }
        window[#window + 1] = { kind = "field", key = "name", text = "Name" }
        window[#window + 1] = { kind = "button", key = "send", text = "Send" }
        local list = { kind = "box", scroll = 4 }
        for at = 1, 200 do list[at] = "A line of a long list, number " .. at end
        window[#window + 1] = list
        patina.show(player, "busy", window)
      end
    end):query(query():with(patina.component("Player"))):exclusive())
  end
  patina.on("clicked", function(_, _, key, _, values)
    if key ~= "name" then note(key == "send" and values.name or "+") end
  end))";

class BusyWindow : public testing::Test {
 protected:
  BusyWindow() { play(60); }

  void play(int ticks) {
    for (; ticks > 0; --ticks) {
      game.step();
      player.frame();
    }
  }
  void key(const char* name, Meaning meaning) {
    player.press(name, meaning);
    player.release(name, meaning);
    play(1);
  }

  Modded game{script, {.link = {.loss = 0.05, .delay = 75ms}}};
  Actor& ada = game.join("ada", {10, 10});
  ScreenPlayer player{game, ada};
};

TEST_F(BusyWindow, LosesNoClick) {
  for (int click = 0; click < 40; ++click) {
    player.point(player.place_of("Count"));
    key("Mouse Left", Meaning::click);
  }
  play(60);
  EXPECT_EQ(std::ranges::count(game.notes(), '+'), 40);
}

TEST_F(BusyWindow, KeepsTheFocusAndWhatIsTypedWhileItsWidgetsMove) {
  game.value("set world R.n 1");
  key("Down", Meaning::down);
  play(20);
  key("Down", Meaning::down);
  play(20);
  key("Return", Meaning::accept);
  for (const char* letter : {"Z", "o", "ë", " ", "%", "s"}) {
    player.type(letter);
    play(5);
  }
  player.compose("にほ");
  EXPECT_THAT(player.words(), testing::Contains("Zoë %sにほ"));
  player.type("日本");
  key("Return", Meaning::accept);
  for (int tick = 0; tick < 40; ++tick, play(1))
    ASSERT_THAT(player.words(), testing::Contains("Zoë %s日本")) << tick;
  key("Down", Meaning::down);
  play(20);
  key("Return", Meaning::accept);
  play(60);
  EXPECT_EQ(game.notes(), "Zoë %s日本");
}

TEST_F(BusyWindow, SendsOnlyWhatChanged) {
  std::size_t whole_bytes = 0;
  for (const std::string& widget : encode_window(ada.client.windows().at("own:busy")))
    whole_bytes += widget.size();
  const auto before = ada.client.received_bytes();
  play(90);
  // Thirty updates, with all else that it is sent.
  EXPECT_LT(ada.client.received_bytes() - before, whole_bytes / 2);
}

}  // namespace
}  // namespace patina

// Gestures in the game, and those of a controller as SDL reports it.

#include "client/ui/game_ui.hpp"

#include <gmock/gmock.h>

#include "client/sdl/devices.hpp"
#include "common/actions.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::IsEmpty;
using Kind = Gesture::Kind;

constexpr glm::ivec2 ui_window{1280, 720};

class GameUiTest : public testing::Test {
 protected:
  bool take(const Gesture& gesture) { return ui.take(gesture, selection, {}); }
  Input steer() { return ui.steer(Camera({}, ui_window), ++inputs_); }

  std::string hint_for(std::string_view action) {
    const std::vector<ButtonHint> of_game{{Button::drop, true, "throw"}};
    const auto hints = ui.view_options(3, false, of_game).hints;
    const auto hint = std::ranges::find(hints, action, &Hint::action);
    return hint != hints.end() ? hint->keys : "";
  }

  Preferences preferences;
  GameUi ui{preferences, [](const std::string& input) { return input == "W" ? "Z" : input; }};
  Selection selection{3};

 private:
  std::uint64_t inputs_ = 0;
};

TEST_F(GameUiTest, ThroughTheEyesTheMouseTurnsAndUpIsAhead) {
  take({.kind = Kind::point, .at = {640, 100}});
  take({Kind::press, "D"});
  EXPECT_EQ(steer().move, (Vec2{1, 0}));
  EXPECT_FALSE(ui.holds_mouse());
  take({Kind::release, "D"});

  take({Kind::press, "V"});
  EXPECT_TRUE(ui.holds_mouse());
  take({.kind = Kind::point, .by = {-750, 9000}});
  take({Kind::press, "W"});
  const Input input = steer();
  EXPECT_EQ(input.aim, Angle::from_degrees(180));
  EXPECT_EQ(input.move, (Vec2{-1, 0}));
  EXPECT_EQ(ui.view_options(3, false).pitch_degrees, -55);

  ui.leave_to_windows(true);
  EXPECT_FALSE(ui.holds_mouse()) << "an open chest needs the cursor";
}

TEST_F(GameUiTest, AReboundKeyWorksAndIsHintedWithTheLayoutsLetters) {
  preferences.keys.rebind(Action::drop, "G");
  take({Kind::press, "Q"});
  EXPECT_FALSE(steer().pressed.any());
  take({Kind::press, "G"});
  EXPECT_TRUE(steer().pressed.has(Button::drop));
  EXPECT_EQ(hint_for("throw"), "Hold G");
  EXPECT_EQ(hint_for("move"), "ZASD");
  take({Kind::press, "F1"});
  EXPECT_EQ(hint_for("move"), "");
}

TEST_F(GameUiTest, EscapeClosesTheChatBeforeItOpensTheMenuAndLostFocusLetsGo) {
  const Gesture escape{Kind::press, "Escape", Meaning::back};
  take({Kind::press, "Return", Meaning::accept});
  EXPECT_TRUE(take(escape));
  EXPECT_FALSE(take(escape));
  take({Kind::press, "Tab"});
  take({Kind::press, "Space"});
  EXPECT_TRUE(ui.shows_scores());
  take({Kind::blur});
  EXPECT_FALSE(ui.shows_scores());
  EXPECT_FALSE(steer().held.any());
}

// One of SDL's virtual devices stands in for the hardware.
class WithAController : public GameUiTest {
 protected:
  WithAController() {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    devices_.emplace();
    index_ = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                       SDL_CONTROLLER_BUTTON_MAX, 0);
    pad_ = SDL_JoystickOpen(index_);
    push(SDL_CONTROLLER_AXIS_TRIGGERLEFT, -1);
    push(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
  }
  ~WithAController() override {
    devices_.reset();
    SDL_Quit();
  }

  void push(SDL_GameControllerAxis axis, double share) {
    SDL_JoystickSetVirtualAxis(pad_, axis, static_cast<Sint16>(share * SDL_JOYSTICK_AXIS_MAX));
    settle();
  }
  void tap(SDL_GameControllerButton button) {
    for (const Uint8 state : {Uint8{SDL_PRESSED}, Uint8{SDL_RELEASED}}) {
      SDL_JoystickSetVirtualButton(pad_, button, state);
      settle();
    }
  }
  void unplug() {
    SDL_JoystickDetachVirtual(index_);
    settle();
  }

 private:
  void settle() {
    for (int round = 0; round < 2; ++round) {
      for (const Gesture& gesture : devices_->read(1)) take(gesture);
    }
    ui.lean(devices_->sticks(), 100ms);
  }

  std::optional<Devices> devices_;
  int index_ = 0;
  SDL_Joystick* pad_ = nullptr;
};

TEST_F(WithAController, ItWalksAimsFiresAndSelects) {
  push(SDL_CONTROLLER_AXIS_LEFTX, 0.1);
  EXPECT_EQ(steer().move, Vec2{}) << "within the dead zone";
  push(SDL_CONTROLLER_AXIS_LEFTX, -1);
  push(SDL_CONTROLLER_AXIS_RIGHTY, -1);
  push(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
  tap(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
  tap(SDL_CONTROLLER_BUTTON_X);
  const Input input = steer();
  EXPECT_EQ(normalised(input.move), (Vec2{-1, 0}));
  EXPECT_EQ(input.aim, Angle::from_degrees(90));
  EXPECT_TRUE(input.held.has(Button::use));
  EXPECT_TRUE(input.pressed.has(Button::reload));
  EXPECT_EQ(input.select, 1);
  EXPECT_EQ(hint_for("use"), "RT");

  unplug();
  EXPECT_EQ(steer(), Input{.aim = input.aim});
}

TEST(GameActions, TakeTheirKeysUntilThePlayerChoosesOthers) {
  Preferences preferences;
  Bindings& keys = preferences.keys;
  const std::vector<ActionLook> actions{{"own:dash", "Dash", {"Q"}},
                                        {"own:sprint", "Sprint", {"Left Shift"}}};
  keys.follow_game(actions);
  GameUi ui(preferences, [](const std::string& input) { return input; });
  const Camera camera({}, {800, 600});
  ui.take({Gesture::Kind::press, "Q"}, {}, {});
  ui.take({Gesture::Kind::release, "Q"}, {}, {});
  ui.take({Gesture::Kind::press, "Left Shift"}, {}, {});
  const Input input = ui.steer(camera, 0);
  EXPECT_EQ(input.actions_pressed, action_bit(0) | action_bit(1));
  EXPECT_EQ(input.actions_held, action_bit(1));
  EXPECT_FALSE(input.pressed.any());
  EXPECT_THAT(ui.view_options(3, false).hints, Contains(testing::Field(&Hint::action, "dash")));

  keys.rebind(Action::drop, "Q");
  EXPECT_THAT(keys.of_game(0), IsEmpty());
  keys.rebind_game(0, "Left Shift");
  EXPECT_THAT(keys.of_game(1), IsEmpty());

  const TempFolder folder;
  PreferenceFolder files(folder.path(),
                         [](const std::string& typed) { return std::optional(typed); });
  ASSERT_TRUE(files.save({}, preferences));
  EXPECT_EQ(files.load(), preferences);
}

}  // namespace
}  // namespace patina

#include "client/ui/game_ui.hpp"

#include <algorithm>
#include <bit>

#include <glm/common.hpp>

#include "common/text.hpp"

namespace patina {
namespace {

using Kind = Gesture::Kind;

constexpr float degrees_a_pixel = 0.12F;
constexpr float stick_degrees_a_second = 200;
// The rest are in the settings.
constexpr std::size_t max_game_hints = 10;
constexpr float lowest_pitch = -55;
constexpr float highest_pitch = 22;

std::optional<Control> control_of(Action action) {
  if (action > Action::interact) return std::nullopt;
  return static_cast<Control>(action);
}

}  // namespace

bool GameUi::take(const Gesture& gesture, const Selection& selection, Time now) {
  if (gesture.kind == Kind::blur) let_go();
  if (gesture.kind == Kind::point) {
    on_pad_ = false;
    if (holds_mouse()) turn(gesture.by * -degrees_a_pixel);
    if (!holds_mouse()) cursor_ = gesture.at;
  }
  if (chat_.typing()) {
    type(gesture);
    return true;
  }
  if (gesture.kind == Kind::press) {
    if (gesture.is_for_menu()) return false;
    if (!gesture.name.empty()) on_pad_ = is_on_pad(gesture.name);
  }
  if (gesture.kind == Kind::release) held_for_game_.erase(gesture.name);
  if (const auto own = gesture.kind == Kind::press ? preferences_.keys.game_action_of(gesture.name)
                                                   : std::nullopt) {
    held_for_game_.insert(gesture.name);
    pressed_for_game_ |= action_bit(*own);
  }
  const auto action = preferences_.keys.action_of(gesture.name);
  if (action && gesture.kind == Kind::press) press(*action, selection, now);
  if (action && gesture.kind == Kind::release) {
    if (const auto control = control_of(*action)) controls_.release(*control);
    if (action == Action::scores) shows_scores_ = false;
  }
  return true;
}

void GameUi::type(const Gesture& gesture) {
  if (gesture.kind == Kind::text) chat_.type(gesture.name);
  if (gesture.kind == Kind::compose) chat_.compose(gesture.name);
  if (gesture.kind != Kind::press && gesture.kind != Kind::repeat) return;
  if (gesture.meaning == Meaning::erase) chat_.erase_last();
  if (gesture.meaning == Meaning::clear) chat_.open();
  if (gesture.meaning == Meaning::back) chat_.close();
  if (gesture.meaning != Meaning::accept || gesture.kind == Kind::repeat) return;
  if (std::string line = chat_.close(); !line.empty()) unsent_.push_back(std::move(line));
}

void GameUi::press(Action action, const Selection& selection, Time now) {
  if (const auto control = control_of(action)) controls_.press(*control);
  if (action >= Action::slot_1) controls_.select(raw(action) - raw(Action::slot_1), selection, now);
  if (action == Action::next_slot) controls_.scroll(1, selection, now);
  if (action == Action::previous_slot) controls_.scroll(-1, selection, now);
  if (action == Action::scores) shows_scores_ = true;
  if (action == Action::debug) shows_debug_overlay_ = !shows_debug_overlay_;
  if (action == Action::hints) preferences_.hints = !preferences_.hints;
  if (action == Action::view) {
    preferences_.first_person = !preferences_.first_person;
    cursor_.reset();
    pitch_degrees_ = 0;
  }
  if (action == Action::chat) {
    let_go();
    chat_.open();
  }
}

void GameUi::lean(Sticks sticks, Time elapsed) {
  if (chat_.typing()) return;
  if (browsing_) sticks = {};
  controls_.lean(sticks.move);
  if (sticks.move == Vec2{} && sticks.aim == Vec2{}) return;
  on_pad_ = true;
  const glm::vec2 push =
      glm::vec2(sticks.aim.x, -sticks.aim.y) * static_cast<float>(to_seconds(elapsed));
  if (preferences_.first_person) {
    turn(push * glm::vec2(1, 0.5F) * -stick_degrees_a_second);
  } else {
    controls_.aim(Angle::toward(sticks.aim != Vec2{} ? sticks.aim : sticks.move));
  }
}

// To the left, and up.
void GameUi::turn(glm::vec2 degrees) {
  degrees *= static_cast<float>(preferences_.turn_speed) / 100;
  controls_.aim(controls_.aim().turned(degrees.x));
  pitch_degrees_ = std::clamp(pitch_degrees_ + degrees.y, lowest_pitch, highest_pitch);
}

void GameUi::let_go() {
  controls_.release_all();
  controls_.forget_taps();
  held_for_game_.clear();
  pressed_for_game_ = 0;
  shows_scores_ = false;
}

Input GameUi::steer(const Camera& above, std::uint64_t inputs_made) {
  if (holds_mouse() || on_pad_) cursor_.reset();
  if (cursor_ && !preferences_.first_person && !browsing_) {
    if (const auto aim = above.aim_at(*cursor_)) controls_.aim(*aim);
  }
  controls_.walk_as_aimed(preferences_.first_person);
  Input input = controls_.take(inputs_made);
  input.actions_pressed = std::exchange(pressed_for_game_, 0);
  for (const std::string& held : held_for_game_) {
    if (const auto action = preferences_.keys.game_action_of(held))
      input.actions_held |= action_bit(*action);
  }
  return input;
}

ViewOptions GameUi::view_options(int slots, bool spectating, std::span<const ButtonHint> of_game) {
  hints_ = list_hints(slots, spectating, of_game);
  inventory_key_ = spectating ? "" : key_for(Action::inventory);
  interact_key_ = spectating ? "" : key_for(Action::interact);
  return {.first_person = preferences_.first_person,
          .pitch_degrees = pitch_degrees_,
          .cursor = cursor_,
          .has_windows = browsing_,
          .hints = hints_,
          .interact_key = interact_key_,
          .inventory_key = inventory_key_};
}

std::string GameUi::key_among(const std::vector<std::string>& inputs) const {
  const auto input = std::ranges::find(inputs, on_pad_, is_on_pad);
  if (input == inputs.end()) return "";
  return on_pad_ ? input->substr(input->find(' ') + 1) : caps_(*input);
}

std::vector<Hint> GameUi::list_hints(int slots, bool spectating,
                                     std::span<const ButtonHint> of_game) const {
  if (!preferences_.hints) return {};
  std::vector<Hint> hints;
  const auto add = [&](std::string keys, std::string action) {
    if (!keys.empty()) hints.push_back({std::move(keys), std::move(action)});
  };
  std::string use = key_for(Action::use);
  if (!on_pad_ && preferences_.keys.action_of("Mouse Left") == Action::use &&
      preferences_.keys.in_effect(Action::use).size() > 1) {
    use = "Click, " + use;
  }
  if (spectating) {
    add(use, "next player");
  } else {
    const auto last_slot =
        action_at(raw(Action::slot_1) + static_cast<unsigned>(std::clamp(slots, 1, 9) - 1));
    add(on_pad_ ? "Left stick"
                : key_for(Action::up) + key_for(Action::left) + key_for(Action::down) +
                      key_for(Action::right),
        "move");
    add(on_pad_ ? "Right stick" : "Mouse", "aim");
    add(use, "use");
    add(key_for(Action::drop), "drop");
    for (const auto& [button, is_held, label] : of_game) {
      const std::string key = key_for(
          action_at(raw(Action::use) + static_cast<unsigned>(std::countr_zero(raw(button)))));
      add(is_held && !key.empty() ? "Hold " + key : key, label);
    }
    for (std::size_t action = 0; action < preferences_.keys.game_actions().size(); ++action) {
      if (action < max_game_hints)
        add(key_for_game(action), lower_case(preferences_.keys.game_actions()[action].label));
    }
    add(key_for(Action::interact), "interact");
    add(key_for(Action::inventory), "inventory");
    if (slots > 1) {
      add(on_pad_ ? key_for(Action::previous_slot) + ", " + key_for(Action::next_slot)
                  : key_for(Action::slot_1) + "–" + key_for(last_slot),
          "select");
    }
  }
  add(key_for(Action::view), "view");
  add(key_for(Action::scores), "scores");
  add(key_for(Action::chat), "chat");
  add(key_for(Action::hints), "hide these");
  add(on_pad_ ? "Start" : "Esc", "menu");
  return hints;
}

}  // namespace patina

// What gestures do while the game is on screen: they work the controls, type chat, and turn the
// head.
#pragma once

#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "client/ui/gesture.hpp"
#include "client/ui/preferences.hpp"
#include "client/view/game_view.hpp"
#include "client/view/hud/chat_box.hpp"

namespace patina {

class GameUi {
 public:
  // It changes the preferences that have a key. They outlive this.
  GameUi(Preferences& preferences, KeyCaps caps)
      : preferences_(preferences), caps_(std::move(caps)) {}

  // Gives false for the one that asks for the menu.
  bool take(const Gesture& gesture, const Selection& selection, Time now);
  // Call once for each `steer`.
  void lean(Sticks sticks, Time elapsed);
  // While windows are open, the mouse and the sticks are theirs.
  void leave_to_windows(bool are_open) { browsing_ = are_open; }
  // For when something else takes the keys.
  void let_go();

  // `above` is the camera of the view from above.
  Input steer(const Camera& above, std::uint64_t inputs_made);
  // Without the scores and the debug overlay. It is valid until the next call.
  ViewOptions view_options(int slots, bool spectating, std::span<const ButtonHint> of_game = {});

  // What shows on the cap of the key for one of the game's actions. Empty if it has none.
  [[nodiscard]] std::string key_for_game(std::size_t action) const {
    return key_among(preferences_.keys.of_game(action));
  }

  ChatBox& chat() { return chat_; }
  // Lines of chat that Enter has ended.
  std::vector<std::string> take_unsent() { return std::exchange(unsent_, {}); }
  [[nodiscard]] bool shows_scores() const { return shows_scores_; }
  [[nodiscard]] bool shows_debug_overlay() const { return shows_debug_overlay_; }
  // Whether the mouse turns the head, and so must be held in the window.
  [[nodiscard]] bool holds_mouse() const { return preferences_.first_person && !browsing_; }

 private:
  void type(const Gesture& gesture);
  void press(Action action, const Selection& selection, Time now);
  void turn(glm::vec2 degrees);
  // The first on the side that the player last used. Empty if there is none.
  [[nodiscard]] std::string key_among(const std::vector<std::string>& inputs) const;
  [[nodiscard]] std::string key_for(Action action) const {
    return key_among(preferences_.keys.in_effect(action));
  }
  [[nodiscard]] std::vector<Hint> list_hints(int slots, bool spectating,
                                             std::span<const ButtonHint> of_game) const;

  Preferences& preferences_;
  KeyCaps caps_;
  Controls controls_;
  std::set<std::string> held_for_game_;  // Inputs.
  ActionBits pressed_for_game_ = 0;
  ChatBox chat_;
  std::vector<std::string> unsent_;
  std::optional<glm::vec2> cursor_;  // None until the mouse has moved, and while a stick aims.
  float pitch_degrees_ = 0;
  bool browsing_ = false;
  bool on_pad_ = false;
  bool shows_scores_ = false;
  bool shows_debug_overlay_ = false;
  std::vector<Hint> hints_;
  std::string interact_key_;
  std::string inventory_key_;
};

}  // namespace patina

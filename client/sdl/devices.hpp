// The keyboard, the mouse and game controllers, as gestures. Keys count by their position, whatever
// the layout prints on them.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <SDL.h>

#include "client/sdl/owned.hpp"
#include "client/ui/gesture.hpp"
#include "client/view/frame.hpp"

namespace patina {

class Devices {
 public:
  // Controllers may come and go at any time. Without SDL's support for them, there are none.
  Devices();

  // All that has happened since the last call. On a dense display a point is several pixels.
  std::vector<Gesture> read(float pixels_per_point);
  [[nodiscard]] Sticks sticks() const;

  // Only while the player types may an input method take the keys.
  static void set_typing(bool typing);
  // Where an input method shows its list.
  static void place_candidates(Rect beside, float pixels_per_point);
  static void hold_mouse(bool held);

 private:
  void read_axis(const SDL_ControllerAxisEvent& event, std::vector<Gesture>& gestures);
  [[nodiscard]] Vec2 stick(SDL_GameControllerAxis across, SDL_GameControllerAxis down) const;

  std::map<SDL_JoystickID, Owned<SDL_GameController>> pads_;
  std::array<double, SDL_CONTROLLER_AXIS_MAX> axes_{};
  std::array<bool, SDL_CONTROLLER_AXIS_MAX> pushed_{};  // So far that it counts as a button.
};

// The best first.
std::vector<std::string> system_languages();

// For InputNames and KeyCaps.
std::optional<std::string> input_named(const std::string& typed);
std::string key_cap(const std::string& input);

}  // namespace patina

// Which inputs do what. A key is named for what a US keyboard has in its place, such as "W" or
// "Left Shift". The others are "Mouse Left", "Wheel Up", "Pad A" and so on.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/view/controls.hpp"

namespace patina {

// The first are the Controls, in their order.
enum class Action : std::uint8_t {
  up,
  down,
  left,
  right,
  use,
  reload,
  drop,
  interact,
  inventory,
  view,
  chat,
  scores,
  hints,
  debug,
  fullscreen,
  next_slot,
  previous_slot,
  slot_1,
  slot_9 = slot_1 + 8,
};

inline constexpr std::size_t action_count = raw(Action::slot_9) + 1;

constexpr Action action_at(std::size_t number) { return static_cast<Action>(number); }
// As in the settings file, such as "next_slot".
std::string name_of(Action action);

inline bool is_on_pad(std::string_view input) { return input.starts_with("Pad "); }

// What the player's own keyboard has printed on an input.
using KeyCaps = std::function<std::string(const std::string& input)>;

class Bindings {
 public:
  static constexpr std::size_t max_for_action = 8;

  Bindings();

  [[nodiscard]] const std::vector<std::string>& of(Action action) const {
    return inputs_[raw(action)];
  }
  [[nodiscard]] std::optional<Action> action_of(std::string_view input) const;

  // Both take the inputs from any action that had them.
  void set(Action action, const std::vector<std::string>& inputs);
  // In place of the action's first on the same side: the controller, or the keyboard and mouse.
  void rebind(Action action, const std::string& input);

  friend bool operator==(const Bindings&, const Bindings&) = default;

 private:
  std::array<std::vector<std::string>, action_count> inputs_;
};

}  // namespace patina

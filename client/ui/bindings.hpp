// Which inputs do what. A key is named for what a US keyboard has in its place, such as "W" or
// "Left Shift". The others are "Mouse Left", "Wheel Up", "Pad A" and so on.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/view/controls.hpp"
#include "proto/catalog.hpp"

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
  static constexpr std::size_t max_chosen = 96;

  Bindings();

  [[nodiscard]] const std::vector<std::string>& of(Action action) const {
    return inputs_[raw(action)];
  }
  [[nodiscard]] std::optional<Action> action_of(std::string_view input) const;

  // Both take the inputs from any action that had them.
  void set(Action action, const std::vector<std::string>& inputs);
  // In place of the action's first on the same side: the controller, or the keyboard and mouse.
  void rebind(Action action, const std::string& input);

  // The actions of the game that is being played, by their places in its catalog. While it lasts,
  // their inputs do nothing else.
  void follow_game(std::span<const ActionLook> actions);
  [[nodiscard]] const std::vector<ActionLook>& game_actions() const { return game_; }
  // The player's choice, or else those of the game's that the player has given no other use.
  [[nodiscard]] std::vector<std::string> of_game(std::size_t action) const;
  [[nodiscard]] std::optional<std::size_t> game_action_of(std::string_view input) const;
  // As `of`, without those that the game's actions have taken.
  [[nodiscard]] std::vector<std::string> in_effect(Action action) const;
  void rebind_game(std::size_t action, const std::string& input);

  // What the player has chosen for games' actions, by pack:id.
  using Chosen = std::map<std::string, std::vector<std::string>>;
  [[nodiscard]] const Chosen& chosen() const { return chosen_; }
  // With none, the game decides again. Beyond `max_chosen`, another is forgotten.
  void choose(const std::string& name, std::optional<std::vector<std::string>> inputs);

  friend bool operator==(const Bindings& one, const Bindings& other) {
    return one.inputs_ == other.inputs_ && one.chosen_ == other.chosen_;
  }

 private:
  [[nodiscard]] bool is_players_own(const std::string& input) const;
  void take_from_game(const std::string& input);

  std::vector<ActionLook> game_;
  Chosen chosen_;
  std::array<std::vector<std::string>, action_count> inputs_;
};

}  // namespace patina

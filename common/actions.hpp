// How actions from content, such as a sprint or a dash, change a step. The server and a client's
// prediction both run this, so they agree.
#pragma once

#include <cstddef>

#include "common/input.hpp"
#include "common/tick.hpp"

namespace patina {

struct ActionRule {
  static constexpr std::size_t max_count = 32;
  static constexpr double max_pace = 20;
  static constexpr double max_dash_seconds = 2;

  bool is_held = false;  // It lasts while its key is down.
  Ticks cooldown_ticks = 0;
  double pace = 1;     // Multiplies the speed while it is held, or during its dash.
  int dash_steps = 0;  // That it takes in one direction, whatever is pressed.
};

// Of one action of one character. A dash is counted in inputs, so that no delay changes its length.
struct ActionState {
  bool held = false;
  bool latched = false;  // A request holds it, in place of a key.
  int dash_steps = 0;    // That are left.
  Angle heading{};

  [[nodiscard]] bool is_active() const { return held || dash_steps > 0; }

  friend bool operator==(const ActionState&, const ActionState&) = default;
};

constexpr ActionBits action_bit(std::size_t number) { return ActionBits{1} << number; }

// For a press that counts. A dash goes the way that the character walks, or else aims.
inline void start_action(const ActionRule& rule, const Input& input, ActionState& state) {
  state.held = rule.is_held;
  state.dash_steps = rule.dash_steps;
  if (rule.dash_steps > 0)
    state.heading = input.move != Vec2{} ? Angle::toward(input.move) : input.aim;
}

// Once for each input, after any start.
inline void continue_action(const ActionRule& rule, std::size_t number, ActionState& state,
                            Input& input) {
  if ((input.actions_held & action_bit(number)) == 0 && !state.latched) state.held = false;
  if (state.is_active()) input.pace *= rule.pace;
  if (state.dash_steps == 0) return;
  --state.dash_steps;
  input.move = state.heading.direction();
}

}  // namespace patina

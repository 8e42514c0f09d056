#include "client/ui/bindings.hpp"

#include <algorithm>

namespace patina {
namespace {

static_assert(raw(Action::interact) == raw(Control::interact));

struct Usual {
  const char* action = nullptr;
  std::array<const char*, 3> inputs{};
};

constexpr std::array<Usual, raw(Action::slot_1)> usual{{
    {"up", {"W", "Up", "Pad Up"}},
    {"down", {"S", "Down", "Pad Down"}},
    {"left", {"A", "Left", "Pad Left"}},
    {"right", {"D", "Right", "Pad Right"}},
    {"use", {"Space", "Mouse Left", "Pad RT"}},
    {"reload", {"R", "Pad X"}},
    {"drop", {"Q", "Pad B"}},
    {"interact", {"E", "Pad A"}},
    {"inventory", {"I", "Pad LT"}},
    {"view", {"V", "Pad Y"}},
    {"chat", {"Return", "Keypad Enter"}},
    {"scores", {"Tab", "Pad Back"}},
    {"hints", {"F1"}},
    {"debug", {"F3"}},
    {"fullscreen", {"F11"}},
    {"next_slot", {"Wheel Down", "Pad RB"}},
    {"previous_slot", {"Wheel Up", "Pad LB"}},
}};

std::string slot_number(std::size_t action) { return std::to_string(action - usual.size() + 1); }

}  // namespace

std::string name_of(Action action) {
  return action < Action::slot_1 ? usual[raw(action)].action : "slot_" + slot_number(raw(action));
}

Bindings::Bindings() {
  for (std::size_t action = 0; action < usual.size(); ++action) {
    for (const char* input : usual[action].inputs) {
      if (input != nullptr) inputs_[action].emplace_back(input);
    }
  }
  for (std::size_t slot = usual.size(); slot < action_count; ++slot)
    inputs_[slot] = {slot_number(slot)};
}

std::optional<Action> Bindings::action_of(std::string_view input) const {
  for (std::size_t action = 0; action < action_count; ++action) {
    if (std::ranges::count(inputs_[action], input) > 0) return action_at(action);
  }
  return std::nullopt;
}

void Bindings::set(Action action, const std::vector<std::string>& inputs) {
  inputs_[raw(action)].clear();
  for (const std::string& input : inputs) {
    for (auto& others : inputs_) std::erase(others, input);
    inputs_[raw(action)].push_back(input);
  }
}

void Bindings::rebind(Action action, const std::string& input) {
  if (action_of(input) == action) return;
  std::vector<std::string> inputs = of(action);
  const auto replaced = std::ranges::find(inputs, is_on_pad(input), is_on_pad);
  if (replaced != inputs.end()) {
    *replaced = input;
  } else {
    inputs.insert(is_on_pad(input) ? inputs.end() : inputs.begin(), input);
  }
  inputs.resize(std::min(inputs.size(), max_for_action));
  set(action, inputs);
}

}  // namespace patina

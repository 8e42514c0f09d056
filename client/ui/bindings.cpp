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

// In place of the first on the same side.
std::vector<std::string> with_input(std::vector<std::string> inputs, const std::string& input) {
  if (std::ranges::count(inputs, input) > 0) return inputs;
  const auto replaced = std::ranges::find(inputs, is_on_pad(input), is_on_pad);
  if (replaced != inputs.end()) {
    *replaced = input;
  } else {
    inputs.insert(is_on_pad(input) ? inputs.end() : inputs.begin(), input);
  }
  inputs.resize(std::min(inputs.size(), Bindings::max_for_action));
  return inputs;
}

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
  if (game_action_of(input)) return std::nullopt;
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
  take_from_game(input);
  set(action, with_input(of(action), input));
}

void Bindings::follow_game(std::span<const ActionLook> actions) {
  const auto is_same = [](const ActionLook& one, const ActionLook& other) {
    return one.name == other.name && one.label == other.label && one.keys == other.keys;
  };
  if (!std::ranges::equal(game_, actions, is_same)) game_.assign(actions.begin(), actions.end());
}

bool Bindings::is_players_own(const std::string& input) const {
  static const Bindings untouched;
  for (std::size_t action = 0; action < action_count; ++action) {
    if (std::ranges::count(inputs_[action], input) >
        std::ranges::count(untouched.inputs_[action], input))
      return true;
  }
  return std::ranges::any_of(game_, [&](const ActionLook& look) {
    return chosen_.contains(look.name) && std::ranges::count(chosen_.at(look.name), input) > 0;
  });
}

std::vector<std::string> Bindings::of_game(std::size_t action) const {
  if (const auto own = chosen_.find(game_[action].name); own != chosen_.end()) return own->second;
  std::vector<std::string> inputs = game_[action].keys;
  std::erase_if(inputs, [&](const std::string& input) {
    const auto has_it = [&](const ActionLook& earlier) {
      return !chosen_.contains(earlier.name) && std::ranges::count(earlier.keys, input) > 0;
    };
    return is_players_own(input) || std::ranges::any_of(std::span(game_).first(action), has_it);
  });
  return inputs;
}

std::optional<std::size_t> Bindings::game_action_of(std::string_view input) const {
  for (std::size_t action = 0; action < game_.size(); ++action) {
    if (std::ranges::count(of_game(action), input) > 0) return action;
  }
  return std::nullopt;
}

std::vector<std::string> Bindings::in_effect(Action action) const {
  std::vector<std::string> inputs = of(action);
  std::erase_if(inputs,
                [&](const std::string& input) { return game_action_of(input).has_value(); });
  return inputs;
}

void Bindings::take_from_game(const std::string& input) {
  for (std::size_t action = 0; action < game_.size(); ++action) {
    std::vector<std::string> inputs = of_game(action);
    if (std::erase(inputs, input) > 0 || std::ranges::count(game_[action].keys, input) > 0)
      choose(game_[action].name, std::move(inputs));
  }
}

void Bindings::rebind_game(std::size_t action, const std::string& input) {
  const std::vector<std::string> inputs = with_input(of_game(action), input);
  take_from_game(input);
  choose(game_[action].name, inputs);
}

void Bindings::choose(const std::string& name, std::optional<std::vector<std::string>> inputs) {
  chosen_.erase(name);
  if (!inputs) return;
  if (chosen_.size() == max_chosen) {
    chosen_.erase(std::ranges::find_if(chosen_, [&](const auto& entry) {
      return std::ranges::count(game_, entry.first, &ActionLook::name) == 0;
    }));
  }
  chosen_.emplace(name, std::move(*inputs));
}

}  // namespace patina

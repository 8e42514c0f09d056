#include "client/core/action_prediction.hpp"

#include <algorithm>
#include <utility>

namespace patina {
namespace {

constexpr Ticks longest_cooldown_ticks = 1'000'000'000;

ActionState state_in(const Bundle& entry, const ActionRule& rule) {
  const auto whole = [&](Key key, std::int64_t most) {
    return std::clamp<std::int64_t>(entry.get<std::int64_t>(key), 0, most);
  };
  return {entry.get<bool>(action_keys::held),
          entry.get<bool>(action_keys::latched),
          static_cast<int>(whole(action_keys::dash_steps, rule.dash_steps)),
          {static_cast<std::uint16_t>(whole(action_keys::heading, Angle::full_turn - 1))}};
}

}  // namespace

ActionPrediction::ActionPrediction(const Catalog& catalog) : key_(catalog.key(Role::actions)) {
  for (const ActionLook& look : catalog.actions) actions_.push_back({look.name, look.rule});
}

ActionBits ActionPrediction::admit(ActionBits pressed, Time now, TickRate rate) {
  ActionBits admitted = 0;
  for (std::size_t number = 0; number < actions_.size(); ++number) {
    Action& action = actions_[number];
    if ((pressed & action_bit(number)) == 0 || now < action.ready_at) continue;
    admitted |= action_bit(number);
    action.ready_at = now + rate.time(action.rule.cooldown_ticks);
    action.awaits_server = true;
  }
  return admitted;
}

Input ActionPrediction::step(Input input) {
  const Input pressed = input;
  for (std::size_t number = 0; number < actions_.size(); ++number) {
    Action& action = actions_[number];
    if ((input.actions_pressed & action_bit(number)) != 0)
      start_action(action.rule, pressed, action.state);
    continue_action(action.rule, number, action.state, input);
  }
  return input;
}

// The cooldown of a press that the server took counts from the press, or it would be a round trip
// longer. Any other comes from the server.
void ActionPrediction::follow_cooldown(Action& action, Tick ready, Tick tick, Time now,
                                       TickRate rate) {
  const bool has_changed = std::exchange(action.confirmed_ready, ready) != ready;
  const bool was_pressed = std::exchange(action.awaits_server, false);
  if (has_changed == was_pressed) return;
  const double ticks = static_cast<double>(ready) - static_cast<double>(tick);
  action.ready_at =
      now + rate.time(static_cast<Ticks>(std::clamp<double>(ticks, 0, longest_cooldown_ticks)));
}

std::deque<Input> ActionPrediction::correct(const Bundle& own, Tick tick,
                                            std::deque<Input> unacknowledged, Time now,
                                            TickRate rate, ActionBits unsent) {
  ActionBits on_their_way = unsent;
  for (const Input& input : unacknowledged) on_their_way |= input.actions_pressed;
  const auto entries = own.get<std::vector<Bundle>>(key_);
  const Bundle idle;
  for (std::size_t number = 0; number < actions_.size(); ++number) {
    Action& action = actions_[number];
    const auto found = std::ranges::find(entries, action.name, [](const Bundle& entry) {
      return entry.get<std::string>(action_keys::name);
    });
    const Bundle& entry = found != entries.end() ? *found : idle;
    action.state = state_in(entry, action.rule);
    if ((on_their_way & action_bit(number)) == 0)
      follow_cooldown(action, Tick{entry.get<std::int64_t>(action_keys::ready)}, tick, now, rate);
  }
  for (Input& input : unacknowledged) input = step(input);
  return unacknowledged;
}

bool ActionPrediction::is_dashing() const {
  return std::ranges::any_of(actions_,
                             [](const Action& action) { return action.state.dash_steps > 0; });
}

}  // namespace patina

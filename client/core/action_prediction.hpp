// The player's own actions from content: their cooldowns, and how they change the steps that the
// server has yet to confirm.
#pragma once

#include <algorithm>
#include <deque>
#include <vector>

#include "proto/catalog.hpp"

namespace patina {

class ActionPrediction {
 public:
  ActionPrediction() = default;
  explicit ActionPrediction(const Catalog& catalog);

  // Of these presses, those whose cooldown is over. It starts again for them.
  ActionBits admit(ActionBits pressed, Time now, TickRate rate);
  // Gives the input as the server will walk it.
  Input step(Input input);
  // Starts again from the player's own state as of `tick`, and gives the `step` of each input.
  // `unsent` are the presses that are in no input yet.
  std::deque<Input> correct(const Bundle& own, Tick tick, std::deque<Input> unacknowledged,
                            Time now, TickRate rate, ActionBits unsent);

  // Inputs must go on, even if the player presses nothing.
  [[nodiscard]] bool is_dashing() const;
  [[nodiscard]] bool is_active(std::size_t action) const {
    return actions_[action].state.is_active();
  }
  // Zero once it is ready.
  [[nodiscard]] Time cooldown_left(std::size_t action, Time now) const {
    return std::max(actions_[action].ready_at - now, Time{});
  }

 private:
  struct Action {
    std::string name{};
    ActionRule rule{};
    ActionState state{};
    Time ready_at{};
    Tick confirmed_ready{};
    bool awaits_server = false;  // A press is on its way.
  };

  static void follow_cooldown(Action& action, Tick ready, Tick tick, Time now, TickRate rate);

  Key key_{};
  std::vector<Action> actions_;
};

}  // namespace patina

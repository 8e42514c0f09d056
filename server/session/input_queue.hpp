// One client's inputs, each applied once and in order, and at most one in a tick: sending more does
// not make a player faster.
#pragma once

#include <optional>
#include <vector>

#include "common/memory/prefetch.hpp"
#include "common/tick.hpp"
#include "proto/wire/inputs.hpp"

namespace patina {

class InputQueue {
 public:
  // Later ones are left for the client to repeat.
  static constexpr std::size_t max_waiting = 128;
  // Of a longer backlog, the inputs that only walk and aim are skipped.
  static constexpr double max_delay_seconds = 0.25;

  void accept(const Inputs& message) {
    Sequence number = message.first;
    for (const Input& input : message.inputs) {
      if (number++ == applied_ + waiting_.size() + 1 && waiting_.size() < max_waiting) {
        waiting_.push_back(input);
      }
    }
  }

  std::optional<Input> take(TickRate rate) {
    if (waiting_.empty()) return std::nullopt;
    Input input = pop();
    while (rate.seconds(std::ssize(waiting_) - 1) > max_delay_seconds &&
           input == Input{.move = input.move,
                          .aim = input.aim,
                          .held = held_,
                          .seen_tick = input.seen_tick,
                          .actions_held = actions_held_}) {
      input = pop();
    }
    held_ = input.held;
    actions_held_ = input.actions_held;
    return input;
  }

  void prefetch_next() const { prefetch(waiting_); }
  [[nodiscard]] Sequence applied() const { return applied_; }
  [[nodiscard]] std::uint32_t waiting() const {
    return static_cast<std::uint32_t>(waiting_.size());
  }

 private:
  Input pop() {
    const Input input = waiting_.front();
    waiting_.erase(waiting_.begin());
    ++applied_;
    return input;
  }

  std::vector<Input> waiting_;
  Sequence applied_ = 0;
  Buttons held_;
  ActionBits actions_held_ = 0;
};

}  // namespace patina

#include "client/core/input_stream.hpp"

#include <algorithm>

namespace patina {
namespace {

// After a longer stall the missed inputs are not made up.
constexpr Ticks max_catch_up_ticks = 4;

bool says_nothing(const Input& input, const Input& previous) {
  return input == Input{.aim = previous.aim} && !previous.held.any() && previous.actions_held == 0;
}

bool is_news(const Input& input, const Input& previous) {
  return input.pressed.any() || input.select || input.held != previous.held ||
         input.actions_pressed != 0 || input.actions_held != previous.actions_held ||
         as_sent(input).move != previous.move;
}

}  // namespace

std::optional<Input> InputStream::produce(Time now, TickRate rate, double seen_tick,
                                          bool even_if_idle) {
  if (due_ && now < *due_ - (is_news(controls_, previous_) ? rate.time(1) - Time{1} : Time{}))
    return std::nullopt;
  if ((!even_if_idle && says_nothing(controls_, previous_)) ||
      unacknowledged_.size() == max_unacknowledged) {
    due_.reset();
    return std::nullopt;
  }
  // The server applies one input a tick, so inputs that queue there are pure delay. A slightly
  // slower pace lets the queue drain without losing a step.
  const Time period = server_behind_ ? rate.time(1) * 9 / 8 : rate.time(1);
  due_ = std::max(due_.value_or(now), now - rate.time(max_catch_up_ticks)) + period;

  const bool uses = controls_.pressed.has(Button::use) || controls_.held.has(Button::use);
  controls_.seen_tick = uses ? seen_tick : 0;
  previous_ = as_sent(controls_);
  unacknowledged_.push_back(previous_);
  controls_ = {.move = controls_.move,
               .aim = controls_.aim,
               .held = controls_.held,
               .actions_held = controls_.actions_held};
  return previous_;
}

void InputStream::forget_actions() {
  controls_.actions_held = controls_.actions_pressed = 0;
  for (Input& input : unacknowledged_) input.actions_held = input.actions_pressed = 0;
}

void InputStream::acknowledge(const DeltaHeader& header) {
  while (!unacknowledged_.empty() && first_ <= header.last_input) {
    unacknowledged_.pop_front();
    ++first_;
  }
  server_behind_ = header.waiting_inputs > harmless_waiting_inputs;
}

std::vector<Inputs> InputStream::messages(Receipt receipt) const {
  std::vector<Inputs> messages{{receipt, first_}};
  for (const Input& input : unacknowledged_) {
    if (messages.back().inputs.size() == Inputs::max_count) {
      messages.push_back({receipt, messages.back().first + Sequence{Inputs::max_count}});
    }
    messages.back().inputs.push_back(input);
  }
  return messages;
}

}  // namespace patina

#include "client/core/input_stream.hpp"

#include <algorithm>

namespace patina {
namespace {

// After a longer stall the missed inputs are not made up.
constexpr Ticks max_catch_up_ticks = 4;

bool says_nothing(const Input& input, const Input& previous) {
  return input == Input{.aim = previous.aim} && !previous.held.any();
}

}  // namespace

std::optional<Input> InputStream::produce(Time now, TickRate rate) {
  if (due_ && now < *due_) return std::nullopt;
  if (says_nothing(controls_, previous_) || unacknowledged_.size() == max_unacknowledged) {
    due_.reset();
    return std::nullopt;
  }
  // The server applies one input a tick, so inputs that queue there are pure delay. A slightly
  // slower pace lets the queue drain without losing a step.
  const Time period = server_behind_ ? rate.time(1) * 9 / 8 : rate.time(1);
  due_ = std::max(due_.value_or(now), now - rate.time(max_catch_up_ticks)) + period;

  previous_ = as_sent(controls_);
  unacknowledged_.push_back(previous_);
  controls_.pressed = {};
  controls_.select.reset();
  return previous_;
}

void InputStream::acknowledge(const DeltaHeader& header) {
  while (!unacknowledged_.empty() && first_ <= header.last_input) {
    unacknowledged_.pop_front();
    ++first_;
  }
  server_behind_ = header.waiting_inputs > 2;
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

// Turns a player's controls into one numbered input a tick, and keeps each until the server has
// applied it. A player who does nothing makes none.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <vector>

#include "common/tick.hpp"
#include "proto/wire/delta.hpp"
#include "proto/wire/inputs.hpp"

namespace patina {

class InputStream {
 public:
  // With this many unacknowledged, the stream waits; presses are kept for the next input.
  static constexpr std::size_t max_unacknowledged = 8 * Inputs::max_count;

  void steer(const Input& controls) { controls_ = absorb(controls_, controls); }
  [[nodiscard]] const Input& controls() const { return controls_; }

  // The next input, if one is due. Call until there is none. A press or a turn is due up to a tick
  // early, and the next input is then as much later. `seen_tick` goes with a use.
  std::optional<Input> produce(Time now, TickRate rate, double seen_tick = 0,
                               bool even_if_idle = false);
  // After an input has been made, when the next is due.
  [[nodiscard]] Time next_due() const { return due_.value_or(Time{}); }
  void acknowledge(const DeltaHeader& header);
  // For a new catalog, in which their bits may mean others.
  void forget_actions();

  [[nodiscard]] std::uint64_t produced() const { return first_ - 1 + unacknowledged_.size(); }
  // Oldest first.
  [[nodiscard]] const std::deque<Input>& unacknowledged() const { return unacknowledged_; }
  // At least one message, as each also carries the receipt.
  [[nodiscard]] std::vector<Inputs> messages(Receipt receipt) const;

 private:
  Input controls_;
  Input previous_;
  std::deque<Input> unacknowledged_;
  Sequence first_ = 1;
  std::optional<Time> due_;  // None while idle, so that the first input after a rest goes at once.
  bool server_behind_ = false;
};

}  // namespace patina

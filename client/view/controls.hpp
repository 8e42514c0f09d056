// Turns presses and releases into a player's input, without losing a tap however short.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "common/input.hpp"
#include "common/tick.hpp"

namespace patina {

enum class Control : std::uint8_t { up, down, left, right, use, reload, drop, interact };

// The player's slots.
struct Selection {
  int slots = 0;
  int selected = 0;
};

class Controls {
 public:
  // Several keys may work one control. It is held until the last of them is released.
  void press(Control control);
  void release(Control control);
  void release_all() {
    keys_down_ = {};
    lean_ = {};
  }
  // Keeps only what is still held.
  void forget_taps();

  void aim(Angle angle) { aim_ = angle; }
  [[nodiscard]] Angle aim() const { return aim_; }
  // A stick's direction, or zero. Keys go before it.
  void lean(Vec2 way) { lean_ = way; }
  // Whether "up" is the way of the aim, as through the eyes. Otherwise it is +y.
  void walk_as_aimed(bool on) { walks_as_aimed_ = on; }
  // A slot that the player does not have is ignored.
  void select(int slot, const Selection& selection, Time now);
  // Goes round the slots.
  void scroll(int steps, const Selection& selection, Time now);

  // Each press and selection is given once. A tapped direction is given until `inputs_made`, the
  // client's count, shows that an input has carried it.
  Input take(std::uint64_t inputs_made);

 private:
  static constexpr std::size_t control_count = raw(Control::interact) + 1;

  struct Choice {
    Slot slot = 0;
    Time at{};
  };

  [[nodiscard]] bool holds(Control control) const { return keys_down_[raw(control)] > 0; }
  [[nodiscard]] double axis(Control less, Control more) const;

  std::array<int, control_count> keys_down_{};
  Buttons pressed_;
  Angle aim_;
  Vec2 lean_;
  bool walks_as_aimed_ = false;
  std::optional<Slot> select_;
  std::optional<Choice> last_choice_;
  Vec2 new_taps_;
  Vec2 offered_taps_;
  std::uint64_t inputs_made_ = 0;
};

}  // namespace patina

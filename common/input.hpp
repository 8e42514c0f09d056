// What a player intends for one tick. The server decides what comes of it.
#pragma once

#include <cstdint>
#include <optional>

#include "common/geometry.hpp"
#include "common/location.hpp"

namespace patina {

enum class Button : std::uint8_t { use = 1, reload = 2, drop = 4, interact = 8 };

struct Buttons {
  static constexpr std::uint8_t all = 15;

  std::uint8_t bits = 0;

  [[nodiscard]] constexpr bool has(Button button) const { return (bits & raw(button)) != 0; }
  [[nodiscard]] constexpr bool any() const { return bits != 0; }
  constexpr void add(Button button) { bits |= raw(button); }
  constexpr void add(Buttons others) { bits |= others.bits; }
  constexpr void remove(Button button) { bits &= static_cast<std::uint8_t>(~raw(button)); }

  friend constexpr bool operator==(Buttons, Buttons) = default;
};

// A bit for each of the catalog's actions.
using ActionBits = std::uint32_t;

struct Input {
  static constexpr Slot max_slots = 256;

  Vec2 move{};  // A direction; its length does not matter. Zero stands still.
  Angle aim{};
  Buttons held{};     // Down at the end of the tick.
  Buttons pressed{};  // Went down during the tick, even if already up again.
  std::optional<Slot> select{};
  // With a use: the moment at which the player was being shown others, in ticks. 0 means now.
  double seen_tick = 0;

  // With the interact key: the only thing that is meant. Only NPCs give one.
  EntityId focus{};

  // As `held` and `pressed`.
  ActionBits actions_held = 0;
  ActionBits actions_pressed = 0;
  // Multiplies the walker's speed. Actions set it, and it is never sent.
  double pace = 1;

  friend bool operator==(const Input&, const Input&) = default;
};

// `later`, keeping the presses and the selection of an `earlier` input that will never be applied.
inline Input absorb(const Input& earlier, Input later) {
  if (later.seen_tick == 0) later.seen_tick = earlier.seen_tick;
  later.pressed.add(earlier.pressed);
  later.actions_pressed |= earlier.actions_pressed;
  if (!later.select) later.select = earlier.select;
  return later;
}

}  // namespace patina

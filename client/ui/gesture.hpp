// What the player does with a keyboard, a mouse or a controller, in terms of none of them.
#pragma once

#include <cstdint>
#include <string>

#include <glm/vec2.hpp>

#include "common/geometry.hpp"

namespace patina {

// What an input does in a menu or a line of text, whatever it is bound to in the game.
enum class Meaning : std::uint8_t {
  none,
  up,
  down,
  left,
  right,
  accept,
  back,
  erase,
  clear,
  click,
};

struct Gesture {
  enum class Kind : std::uint8_t {
    press,
    repeat,  // Of a key that is held down.
    release,
    text,
    point,
    blur,  // The window has lost the keyboard.
    quit,
    compose,  // What an input method has so far, which is not yet text. Empty when that ends.
  };

  Kind kind{};
  std::string name{};  // Of the input, as in Bindings. Or the text.
  Meaning meaning{};
  glm::vec2 at{};  // Of the mouse, in pixels.
  glm::vec2 by{};  // How far it has moved.

  // These two always open and close the menu, and so cannot be bound.
  [[nodiscard]] bool is_for_menu() const { return name == "Escape" || name == "Pad Start"; }
};

// Of a controller, each up to 1 long, with +y up. Zero near the middle.
struct Sticks {
  Vec2 move{};
  Vec2 aim{};
};

}  // namespace patina

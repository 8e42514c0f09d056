// What stays in one place on screen, apart from the slots: health, pouch, key hints and banners.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "client/view/stage.hpp"

namespace patina {

void draw_vitals(const Bundle& avatar, const ShownKeys& keys, Frame& frame);

// While the drop key is held.
void draw_throw_bar(const Sight& sight, const ShownKeys& keys, Frame& frame);
// What the interact key would do, as the server has said. Nothing without a `key`.
void draw_prompt(const Sight& sight, std::string_view key, Frame& frame);
// While the player waits to respawn.
void draw_death(const Sight& sight, const ShownKeys& keys, Frame& frame);
// From a win until the next run.
void draw_win(const Sight& sight, const ShownKeys& keys, Frame& frame);

// Where a shot would go. Shots are level, so it leaves the middle when the player looks up or down.
void draw_crosshair(const Stage& stage, Frame& frame);
// A cursor that the system does not show.
void draw_pointer(glm::vec2 cursor, Frame& frame);

struct Hint {
  std::string keys;
  std::string action;
};

void draw_hints(std::span<const Hint> hints, Frame& frame);

}  // namespace patina

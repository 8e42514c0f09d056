// What stays in one place on screen, apart from the slots: health, pouch, key hints and banners.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "client/view/scene/visible_set.hpp"

namespace patina {

void draw_vitals(const ViewContext& context, Frame& frame);

// A wind-up or a task.
void draw_own_meters(const ViewContext& context, Frame& frame);
// `key` opens the inventory.
void draw_trade_invitation(const ViewContext& context, std::string_view key, Frame& frame);
// What the interact key would do, as the server has said. Nothing without a `key`.
void draw_prompt(const ViewContext& context, std::string_view key, Frame& frame);
// Why the server has just refused something.
void draw_refusal(const ViewContext& context, Frame& frame);
// The first of the catalog's that applies.
void draw_banner(const ViewContext& context, Frame& frame);

// Where a shot would go. Shots are level, so it leaves the middle when the player looks up or down.
void draw_crosshair(const VisibleSet& visible, Frame& frame);
// A cursor that the system does not show.
void draw_pointer(glm::vec2 cursor, Frame& frame);

struct Hint {
  std::string keys;
  std::string action;
};

void draw_hints(std::span<const Hint> hints, Frame& frame);

}  // namespace patina

// The window of the container that the player has open: its grid, and each item on its footprint.
#pragma once

#include <optional>
#include <vector>

#include "client/view/controls.hpp"
#include "client/view/models/render_model.hpp"
#include "client/view/view_context.hpp"

namespace patina {

// Null if there is none.
const Mirrored* open_chest(const ViewContext& context);
// Where each of its items is in the window, and each of the player's own.
std::vector<Clickable> chest_clickables(const ViewContext& context, const Mirrored& chest,
                                        glm::ivec2 window);
void draw_chest_window(const ViewContext& context, const Mirrored& chest,
                       const RenderModels& render_models, std::optional<glm::vec2> cursor,
                       Frame& frame);

}  // namespace patina

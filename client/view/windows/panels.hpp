// The server's windows that are part of the HUD: panels at its edges, and those over entities.
#pragma once

#include <deque>
#include <map>
#include <span>

#include "client/view/scene/visible_set.hpp"
#include "client/view/windows/layout.hpp"

namespace patina {

// Each is as near to its edge as it can be, clear of what is `taken` and of the others.
std::deque<PlacedWindow> lay_out_panels(const std::map<std::string, Widget>& windows,
                                        std::vector<Rect> taken, glm::vec2 screen,
                                        const LayoutContext& layout);
// The pixels of the HUD's own panels.
std::vector<Rect> taken_by_hud(const Frame& frame);

void draw_windows_over_entities(const ViewContext& context, const VisibleSet& visible,
                                const RenderModels& models, Frame& frame);

}  // namespace patina

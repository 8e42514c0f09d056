// An item's numbers, each with how it comes about.
#pragma once

#include <string>

#include "client/view/frame.hpp"
#include "client/view/view_context.hpp"

namespace patina {

struct Explanation {
  std::string value;  // "1 s"
  std::string sum;    // "0.5 s × 2, rusty". Empty if nothing changes the base.
};

Explanation explain(const Stat& stat, const TypeLook& look, const Catalog& catalog,
                    const Bundle& state);

// Above `pixel`, or below it near the window's top.
void draw_tooltip(const ViewContext& context, const Mirrored& item, glm::vec2 pixel, Frame& frame);

}  // namespace patina

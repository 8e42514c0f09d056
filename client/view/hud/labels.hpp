// Words that follow things in the world: names, wounds, marks of rust, and what the target of the
// interact key is, or else the nearest item.
#pragma once

#include <cstddef>

#include "client/view/scene/visible_set.hpp"

namespace patina {

// In a crowd, only this many of the nearest characters are named.
inline constexpr std::size_t max_names = 100;
// And this many of the nearest tinted things. The others keep their dashed rings.
inline constexpr std::size_t max_marks = 24;

void draw_labels(const ViewContext& context, const VisibleSet& visible, Frame& frame);

}  // namespace patina

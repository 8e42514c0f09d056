// Words that follow things in the world: names, wounds, and what the nearest item is.
#pragma once

#include <cstddef>

#include "client/view/figure.hpp"
#include "client/view/sight.hpp"

namespace patina {

// In a crowd, only this many of the nearest characters are named.
inline constexpr std::size_t max_names = 100;

void draw_labels(const Sight& sight, const Figures& figures, const ShownKeys& keys, Frame& frame);

}  // namespace patina

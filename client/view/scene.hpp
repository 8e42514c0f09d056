// The world around the player: terrain, characters, items and effects.
#pragma once

#include "client/view/camera.hpp"
#include "client/view/effects.hpp"
#include "client/view/sight.hpp"

namespace patina {

// Centred on the player at the height of its hands, so that a barrel points at the cursor.
Camera camera_for(const Sight& sight, glm::ivec2 window);

void draw_scene(const Sight& sight, const Figures& figures, const ShownKeys& keys,
                const Effects& effects, Frame& frame);

}  // namespace patina

// The world around the player: terrain, characters, items and effects.
#pragma once

#include "client/view/effects.hpp"
#include "client/view/moulds.hpp"
#include "client/view/stage.hpp"

namespace patina {

void draw_scene(const Sight& sight, const Stage& stage, const Figures& figures, const Effects& effects, Moulds& moulds, Frame& frame);

}  // namespace patina

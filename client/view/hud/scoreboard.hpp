// The players' ranks, over the game.
#pragma once

#include <string_view>

#include "client/view/frame.hpp"
#include "proto/wire/control.hpp"

namespace patina {

void draw_scoreboard(const Scores& scores, std::string_view own_name, Frame& frame);

}  // namespace patina

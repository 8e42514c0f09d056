// What mods put on the screen, and the progress of their files.
#pragma once

#include "client/view/frame.hpp"
#include "client/view/view_context.hpp"

namespace patina {

// At the top, in the middle.
void draw_readouts(const ViewContext& context, Frame& frame);
// Nothing, once nothing is missing.
void draw_download(std::size_t missing_bytes, std::size_t needed_bytes, Frame& frame);
// For a spectator.
void draw_replay_banner(const ViewContext& context, Frame& frame);

}  // namespace patina

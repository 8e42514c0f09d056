// A texture of the light that point lights cast on the ground around the player, with walls'
// shadows.
#pragma once

#include "client/sdl/gl.hpp"

namespace patina {

class LightMap {
 public:
  explicit LightMap(Program program);

  // Leaves it in its texture unit, and the viewport changed. Gives the number of draw calls.
  int draw(const std::vector<PlacedLight>& lights, const Occluders& occluders);

 private:
  Program program_;
  Batch lights_;
  unsigned occluders_;
  unsigned texture_;
  unsigned framebuffer_ = 0;
};

}  // namespace patina

// Draws a Frame with one call for each of its lists, however much is in them.
#pragma once

#include <vector>

#include "client/sdl/gl.hpp"
#include "client/sdl/lettering.hpp"
#include "client/view/frame.hpp"

namespace patina {

class Renderer {
 public:
  // Needs an open Window.
  static Result<Renderer> create(Font font);

  void draw(const Frame& frame);

 private:
  Renderer(Program floor, Program solid, Program patch, Lettering lettering);

  void draw(const Solids& solids, const glm::mat4& to_clip) const;
  void draw(const Overlay& overlay, glm::vec2 window);

  Program floor_program_;
  Program solid_program_;
  Program patch_program_;
  Batch tiles_;
  Batch patches_;
  std::vector<Batch> shapes_;
  Lettering lettering_;
};

}  // namespace patina

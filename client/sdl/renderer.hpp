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
  struct Uploaded {
    Batch batch;
    unsigned texture = 0;
  };

  Renderer(Program floor, Program solid, Program surface, Program patch, Lettering lettering);

  void draw(const Solids& solids, const glm::mat4& to_clip);
  void draw(const std::shared_ptr<const Surface>& surface, const std::vector<Instance>& instances);
  void release_unused();
  void draw(const Overlay& overlay, glm::vec2 window);

  Program floor_program_;
  Program solid_program_;
  Program surface_program_;
  Program patch_program_;
  Batch tiles_;
  Batch patches_;
  std::vector<Batch> shapes_;
  std::map<std::shared_ptr<const Surface>, Uploaded> surfaces_;
  Lettering lettering_;
};

}  // namespace patina

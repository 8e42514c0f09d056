// Draws a Frame with one call for each of its lists, however much is in them.
#pragma once

#include <vector>

#include "client/sdl/gl.hpp"
#include "client/sdl/glyph_atlas.hpp"
#include "client/sdl/light_map.hpp"
#include "client/sdl/solid_renderer.hpp"
#include "client/view/frame.hpp"

namespace patina {

class Renderer {
 public:
  // Needs an open Window.
  static Result<Renderer> create(Font font);

  // Gives the number of draw calls.
  int draw(const Frame& frame);

 private:
  struct Programs {
    Program floor;
    Program patch;
  };

  Renderer(Programs programs, SolidRenderer solids, LightMap light_map, GlyphAtlas glyph_atlas);

  void draw_ground(const Frame& frame, const Lens& lens);
  void draw_shadows(const Lens& lens);
  void draw(const std::vector<Patch>& patches, const Lens& lens);
  void draw(const Overlay& overlay, glm::vec2 window);

  Programs programs_;
  Batch tiles_;
  Batch patches_;
  SolidRenderer solids_;
  LightMap light_map_;
  GlyphAtlas glyph_atlas_;
  int calls_ = 0;
};

}  // namespace patina

// Draws a Frame with one call for each of its lists, however much is in them.
#pragma once

#include <vector>

#include "client/sdl/gl.hpp"
#include "client/sdl/glyph_atlas.hpp"
#include "client/view/frame.hpp"

namespace patina {

class Renderer {
 public:
  // Needs an open Window.
  static Result<Renderer> create(Font font);

  // Gives the number of draw calls.
  int draw(const Frame& frame);

 private:
  struct Uploaded {
    Batch batch;
    unsigned texture = 0;
  };

  struct Programs {
    Program floor;
    Program solid;
    Program surface;
    Program shadow;
    Program patch;
  };

  Renderer(Programs programs, GlyphAtlas glyph_atlas);

  void load(const Solids& solids);
  Uploaded& upload(const std::shared_ptr<const Surface>& surface);
  void release_unused();
  // These two draw what was loaded.
  void draw_shadows(const Solids& solids, const Lens& lens);
  void draw_solids(const Solids& solids, const Lens& lens);
  void draw(const std::vector<Patch>& patches, const Lens& lens);
  void draw(const Overlay& overlay, glm::vec2 window);

  Programs programs_;
  Batch tiles_;
  Batch patches_;
  std::vector<Batch> shapes_;
  std::map<std::shared_ptr<const Surface>, Uploaded> surfaces_;
  GlyphAtlas glyph_atlas_;
  int calls_ = 0;
};

}  // namespace patina

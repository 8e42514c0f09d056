// Draws any number of texts in one call, from a texture that keeps each text once it has been set.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "client/sdl/font.hpp"
#include "client/sdl/gl.hpp"
#include "client/view/frame.hpp"

namespace patina {

class GlyphAtlas {
 public:
  // `program` is made of the text shaders.
  GlyphAtlas(Font font, Program program);

  // Gives the number of draw calls.
  int draw(const std::vector<Text>& texts, const glm::mat4& pixel_to_clip);

 private:
  struct Stamp {
    Rect rect;
    glm::vec2 source;
    Color color;
  };

  // False if the texture filled up, and some texts were left out.
  bool stamp_all(const std::vector<Text>& texts);
  // Where the line is in the texture. None if there is no room for it.
  std::optional<Rect> find_or_add(const Line& line);

  Font font_;
  Program program_;
  Batch batch_;
  unsigned texture_ = 0;
  std::map<Line, Rect> places_;
  glm::ivec2 next_place_{};
  int row_height_ = 0;
  std::vector<Stamp> stamps_;
};

}  // namespace patina

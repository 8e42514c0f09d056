// Finds a font, and turns a text into pixels.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <SDL_ttf.h>
#include <glm/vec2.hpp>

#include "client/sdl/owned.hpp"
#include "common/result.hpp"

namespace patina {

// A text as it is set, in whole pixels.
struct Line {
  std::string words;
  int size = 0;
  int max_width = 0;
  bool wraps = false;

  friend auto operator<=>(const Line&, const Line&) = default;
};

// How much of each pixel the letters cover, row by row from the top.
struct GlyphBitmap {
  glm::ivec2 size{};
  std::vector<std::uint8_t> cover{};
};

class Font {
 public:
  // With no file, DejaVu Sans from wherever the system keeps it.
  static Result<Font> open(const std::string& file);

  // Empty if there is nothing to see.
  GlyphBitmap set(const Line& line);
  // In pixels, and never too few. Give it a Font that sets no text, as a change of size is slow.
  float width_of(std::string_view words, float size);

 private:
  explicit Font(TTF_Font* font);

  // In visual order.
  std::string shortened(const Line& line);

  Owned<TTF_Font> font_;
  std::map<std::string, int, std::less<>> widths_;  // At the size that it was opened with.
};

}  // namespace patina

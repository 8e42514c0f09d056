#include "client/sdl/glyph_atlas.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/common.hpp>

#include "client/platform/opengl.hpp"
#include "client/view/palette.hpp"

namespace patina {
namespace {

constexpr glm::ivec2 texture_size{4096, 1024};

int whole(float pixels) { return static_cast<int>(std::lround(pixels)); }

float share_left_of_anchor(Text::Align align) {
  if (align == Text::Align::left) return 0;
  return align == Text::Align::centre ? 0.5F : 1;
}

}  // namespace

GlyphAtlas::GlyphAtlas(Font font, Program program)
    : font_(std::move(font)),
      program_(program),
      batch_(square_mesh(), sizeof(Stamp),
             {{Attribute::Kind::floats, 4, offsetof(Stamp, rect)},
              {Attribute::Kind::floats, 2, offsetof(Stamp, source)},
              {Attribute::Kind::bytes, 3, offsetof(Stamp, color)}}) {
  texture_ = make_texture(false);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, texture_size.x, texture_size.y, 0, GL_RED, GL_UNSIGNED_BYTE,
               nullptr);
}

int GlyphAtlas::draw(const std::vector<Text>& texts, const glm::mat4& pixel_to_clip) {
  glBindTexture(GL_TEXTURE_2D, texture_);
  if (!stamp_all(texts)) {
    places_.clear();
    next_place_ = {};
    row_height_ = 0;
    stamp_all(texts);
  }
  program_.use({pixel_to_clip});
  batch_.load(stamps_);
  return batch_.draw();
}

bool GlyphAtlas::stamp_all(const std::vector<Text>& texts) {
  stamps_.clear();
  for (const Text& text : texts) {
    const auto place =
        find_or_add({text.words, whole(text.size), whole(text.max_width), text.wraps});
    if (!place) return false;
    // On whole pixels, to stay sharp, and over a shadow, to be read on any ground.
    const glm::vec2 anchor{share_left_of_anchor(text.align), 0.5F};
    const glm::vec2 low = glm::floor(text.at - place->size() * anchor + 0.25F);
    const Rect rect{low, low + place->size()};
    stamps_.push_back({{rect.low + 1.F, rect.high + 1.F}, place->low, palette::shadow});
    stamps_.push_back({rect, place->low, text.color});
  }
  return true;
}

std::optional<Rect> GlyphAtlas::find_or_add(const Line& line) {
  if (const auto known = places_.find(line); known != places_.end()) return known->second;

  const GlyphBitmap ink = font_.set(line);
  if (next_place_.x + ink.size.x > texture_size.x) {
    next_place_ = {0, next_place_.y + std::exchange(row_height_, 0)};
  }
  const glm::ivec2 high = next_place_ + ink.size;
  if (high.x > texture_size.x || high.y > texture_size.y) return std::nullopt;
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexSubImage2D(GL_TEXTURE_2D, 0, next_place_.x, next_place_.y, ink.size.x, ink.size.y, GL_RED,
                  GL_UNSIGNED_BYTE, ink.cover.data());

  const Rect place{next_place_, high};
  places_.emplace(line, place);
  // Even a blank line takes room, so that the texture's size also bounds `places_`.
  next_place_.x = high.x + 1;
  row_height_ = std::max(row_height_, ink.size.y + 1);
  return place;
}

}  // namespace patina

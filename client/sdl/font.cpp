#include "client/sdl/font.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "client/platform/system.hpp"
#include "client/sdl/text_shaping.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

// Far more than fits a line, and a bound on the work of shortening one.
constexpr std::size_t max_line_bytes = 256;
constexpr int measuring_size = 64;
constexpr std::size_t max_widths = 16'384;

void close_font(TTF_Font* font) {
  TTF_CloseFont(font);
  TTF_Quit();
}

}  // namespace

Result<Font> Font::open(const std::string& file) {
  const Result<std::string> path =
      file.empty() ? usual_font().map([](const auto& usual) { return usual.string(); }) : file;
  PATINA_TRY(path);
  if (TTF_Init() != 0) return fail("cannot draw text: {}", TTF_GetError());
  TTF_Font* font = TTF_OpenFont(path->c_str(), measuring_size);
  if (font != nullptr) return Font(font);
  auto failure = fail("cannot read the font {}: {}", *path, TTF_GetError());
  TTF_Quit();
  return failure;
}

Font::Font(TTF_Font* font) : font_(font, close_font) {
  TTF_SetFontHinting(font, TTF_HINTING_LIGHT);
  TTF_SetFontWrappedAlign(font, TTF_WRAPPED_ALIGN_CENTER);
}

GlyphBitmap Font::set(const Line& line) {
  constexpr SDL_Color white{255, 255, 255, 255};
  TTF_SetFontSize(font_.get(), std::max(line.size, 1));
  TTF_SetFontScriptName(font_.get(), shaping_script(line.words).c_str());
  const Owned<SDL_Surface> surface{
      line.wraps ? TTF_RenderUTF8_Blended_Wrapped(font_.get(), line.words.c_str(), white,
                                                  static_cast<Uint32>(line.max_width))
                 : TTF_RenderUTF8_Blended(font_.get(), shortened(line).c_str(), white),
      SDL_FreeSurface};
  if (!surface) return {};

  GlyphBitmap ink{{surface->w, surface->h}};
  const auto* row = static_cast<const Uint32*>(surface->pixels);
  for (int y = 0; y < surface->h; ++y, row += surface->pitch / int{sizeof(Uint32)}) {
    for (int x = 0; x < surface->w; ++x) {
      ink.cover.push_back(static_cast<std::uint8_t>(row[x] >> surface->format->Ashift));
    }
  }
  return ink;
}

float Font::width_of(std::string_view words, float size) {
  auto known = widths_.find(words);
  if (known == widths_.end()) {
    if (widths_.size() == max_widths) widths_.clear();
    known = widths_.emplace(words, 0).first;
    TTF_SizeUTF8(font_.get(), known->first.c_str(), &known->second, nullptr);
  }
  // A text is set at a whole size, and hinting rounds its letters' widths.
  return static_cast<float>(known->second) * std::round(size) / measuring_size * 1.03F + 2;
}

std::string Font::shortened(const Line& line) {
  std::string_view kept = truncated(line.words, max_line_bytes);
  std::string shown = in_visual_order(kept);
  int width = 0;
  while (!kept.empty() && TTF_SizeUTF8(font_.get(), shown.c_str(), &width, nullptr) == 0 &&
         width > line.max_width) {
    kept = truncated(kept, kept.size() - 1);
    shown = in_visual_order(std::string(kept) + "…");
  }
  return shown;
}

}  // namespace patina

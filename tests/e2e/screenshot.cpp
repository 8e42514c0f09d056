#include "tests/e2e/screenshot.hpp"

#include <stdexcept>

#include <SDL_image.h>

#include "client/sdl/owned.hpp"
#include "client/view/palette.hpp"

namespace patina {

bool is_brown(Color color) {
  const auto share_of_red = [&](std::uint8_t channel) { return channel * 100 / color.r; };
  return color.r >= 45 && color.r <= 180 && std::abs(share_of_red(color.g) - 49) <= 6 &&
         std::abs(share_of_red(color.b) - 17) <= 6;
}

int Screenshot::count(Rect area, const std::function<bool(Color)>& matches) const {
  const glm::ivec2 low = glm::max(glm::ivec2(area.low), 0);
  const glm::ivec2 high = glm::min(glm::ivec2(area.high), size);
  int found = 0;
  for (int y = low.y; y < high.y; ++y) {
    for (int x = low.x; x < high.x; ++x)
      found += matches(pixels[static_cast<std::size_t>(std::int64_t{y} * size.x + x)]) ? 1 : 0;
  }
  return found;
}

int Screenshot::count(Rect area, Color exactly) const {
  return count(area, [&](Color color) { return color == exactly; });
}

std::optional<Rect> Screenshot::find(Rect area, Color exactly) const {
  const glm::ivec2 low = glm::max(glm::ivec2(area.low), 0);
  const glm::ivec2 high = glm::min(glm::ivec2(area.high), size);
  std::optional<Rect> found;
  for (int y = low.y; y < high.y; ++y) {
    for (int x = low.x; x < high.x; ++x) {
      if (pixels[static_cast<std::size_t>(std::int64_t{y} * size.x + x)] != exactly) continue;
      const glm::vec2 at{x, y};
      const Rect before = found.value_or(Rect{at, at});
      found = Rect{glm::min(before.low, at), glm::max(before.high, at + 1.F)};
    }
  }
  return found;
}

bool shows_menu(const Screenshot& screen) {
  const Rect middle = Rect::around(screen.whole().centre(), screen.whole().size() * 0.6F);
  return screen.count(middle, palette::panel) > screen.size.x * screen.size.y / 20 &&
         screen.count(middle, palette::accent) > 150;
}

Screenshot read_png(const std::filesystem::path& file) {
  const Owned<SDL_RWops> stream{SDL_RWFromFile(file.c_str(), "rb"),
                                [](SDL_RWops* open) { SDL_RWclose(open); }};
  const Owned<SDL_Surface> read{IMG_LoadPNG_RW(stream.get()), SDL_FreeSurface};
  if (!read) throw std::runtime_error(file.string() + ": " + IMG_GetError());

  static_assert(sizeof(Color) == 3);
  Screenshot picture{{read->w, read->h}};
  picture.pixels.resize(static_cast<std::size_t>(read->w) * static_cast<std::size_t>(read->h));
  SDL_ConvertPixels(read->w, read->h, read->format->format, read->pixels, read->pitch,
                    SDL_PIXELFORMAT_RGB24, picture.pixels.data(), read->w * 3);
  return picture;
}

}  // namespace patina

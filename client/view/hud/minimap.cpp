#include "client/view/hud/minimap.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include <fmt/format.h>

#include "client/view/hud/panel.hpp"

namespace patina {
namespace {

constexpr float tile_pixels = 4.6F;
constexpr int least_cropped = 6;
constexpr float minimap_padding = 8;
constexpr float caption_height = 20;

std::optional<Color> color_of(Tile tile) {
  if (tile == Tile::none || tile == Tile::air) return std::nullopt;
  if (tile == Tile::open) return palette::minimap_floor;
  if (tile == Tile::low_wall) return palette::minimap_low_wall;
  return tile == Tile::wall ? palette::wall : palette::steps[0];
}

// The tiles that are shown, and where.
struct Window {
  glm::ivec2 first{};
  glm::ivec2 count{};
  Rect rect{};

  [[nodiscard]] glm::vec2 pixel_of(glm::vec2 metres) const {
    const glm::vec2 share = (metres - glm::vec2(first)) / glm::vec2(count);
    return rect.low + glm::vec2(share.x, 1 - share.y) * rect.size();
  }
};

// Leaves out the rows and columns at the edges that have no tile. If all are such, the count is
// negative.
Window cropped(const TileMap& map, int floor, const Window& window) {
  glm::ivec2 low = window.first + window.count;
  glm::ivec2 high = window.first;
  for (int y = window.first.y; y < window.first.y + window.count.y; ++y) {
    for (int x = window.first.x; x < window.first.x + window.count.x; ++x) {
      if (map.tile(x, y, floor) == Tile::none) continue;
      low = glm::min(low, {x, y});
      high = glm::max(high, {x + 1, y + 1});
    }
  }
  return {low, high - low};
}

// As nearly centred as the map's edges allow.
Window around(const TileMap& map, const Ground& place, int side) {
  const glm::ivec2 size{map.size().width, map.size().height};
  const glm::ivec2 count = glm::min(size, side);
  const glm::ivec2 middle{tile_of(place.at.x), tile_of(place.at.y)};
  return {glm::clamp(middle - count / 2, glm::ivec2(0), size - count), count};
}

Window window_for(const ViewContext& context, const Ground& own) {
  Window window = around(context.map, own, minimap_tiles);
  if (!context.map_hidden) {
    const Window used = cropped(context.map, own.floor, window);
    return std::min(used.count.x, used.count.y) >= least_cropped ? used : window;
  }
  // A level may be smaller than the map. It keeps its frame, which moves to hold all that is known.
  const Window known = cropped(context.map, own.floor, around(context.map, own, 2 * minimap_tiles));
  for (const int axis : {0, 1}) {
    const int spare = window.count[axis] - known.count[axis];
    if (known.count[axis] > 0 && spare >= 0) {
      window.first[axis] =
          std::clamp(window.first[axis], known.first[axis] - spare, known.first[axis]);
    }
  }
  return window;
}

// One patch for each run of like tiles.
void draw_tiles(const TileMap& map, int floor, const Window& window, Overlay& hud) {
  const glm::ivec2 end = window.first + window.count;
  for (int y = window.first.y; y < end.y; ++y) {
    for (int x = window.first.x; x < end.x;) {
      const int start = x;
      const Tile tile = map.tile(x, y, floor);
      while (x < end.x && map.tile(x, y, floor) == tile) ++x;
      const auto color = color_of(tile);
      if (!color) continue;
      const Rect run{glm::round(window.pixel_of({start, y + 1})),
                     glm::round(window.pixel_of({x, y}))};
      // A patch's edges are soft, and would show as seams.
      hud.patches.push_back({.rect = run.grown(0.5F), .color = *color});
    }
  }
}

void draw_glyphs(const ViewContext& context, const VisibleSet& visible, const Window& window,
                 float scale, Overlay& hud) {
  std::vector<std::tuple<float, const Mirrored*, const TypeLook*, glm::vec2>> marks;
  for (const Seen& thing : visible.charted) {
    const glm::vec2 pixel = window.pixel_of(thing.above(0));
    if (window.rect.contains(pixel))
      marks.emplace_back(thing.entity == &context.avatar ? -1 : thing.metres, thing.entity,
                         thing.look, pixel);
  }
  const auto shown =
      marks.begin() + static_cast<std::ptrdiff_t>(std::min(marks.size(), max_glyphs));
  std::ranges::partial_sort(marks, shown, {}, [](const auto& mark) {
    return std::pair{std::get<0>(mark), std::get<1>(mark)};
  });
  marks.erase(shown, marks.end());
  for (const auto& [metres, entity, look, pixel] : std::views::reverse(marks)) {
    hud.texts.push_back({look->glyph, pixel, 12 * scale,
                         entity == &context.avatar ? palette::text : look->glyph_color,
                         Text::Align::centre, 40 * scale});
  }
}

}  // namespace

void draw_minimap(const ViewContext& context, const VisibleSet& visible, Frame& frame) {
  const float scale = hud_scale(frame.window);
  const Ground& own = visible.own;
  Window window = window_for(context, own);
  const glm::vec2 size = glm::vec2(window.count) * tile_pixels * scale;
  const float inset = (hud_margin + minimap_padding) * scale;
  window.rect.low = {static_cast<float>(frame.window.x) - inset - size.x, inset};
  window.rect.high = window.rect.low + size;

  Rect panel = window.rect.grown(minimap_padding * scale);
  if (context.map_hidden) {
    frame.hud.texts.push_back({fmt::format("Level {} of {}", own.floor + 1 - context.first_level,
                                           context.map.size().floors - context.first_level),
                               {panel.centre().x, panel.high.y + caption_height * 0.3F * scale},
                               13 * scale,
                               palette::faint_text,
                               Text::Align::centre,
                               panel.size().x});
    panel.high.y += caption_height * scale;
  }
  frame.hud.patches.push_back(
      {.rect = panel, .rounding = 8 * scale, .color = palette::minimap, .opacity = 225});
  draw_tiles(context.map, own.floor, window, frame.hud);
  const Vec2 ahead = own.at + own.facing.direction() * 2.2;
  frame.hud.patches.push_back(
      {.rect = Rect::around(window.pixel_of({ahead.x, ahead.y}), glm::vec2(4 * scale)),
       .rounding = 2 * scale,
       .color = palette::flash_core});
  draw_glyphs(context, visible, window, scale, frame.hud);
}

}  // namespace patina

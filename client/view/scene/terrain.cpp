#include "client/view/scene/terrain.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "client/view/palette.hpp"

namespace patina {
namespace {

constexpr float coping_height = 0.08F;
constexpr float slab_height = 0.3F;
constexpr float full_wall_height = storey_height - slab_height - coping_height;
constexpr float lower_floor_light = 0.62F;
constexpr int steps = 4;
// From a tile's corner to the farthest end of its wall, or of that wall's shadow.
constexpr float tile_reach = 3.5F;
// A model cannot be mirrored, so it turns as the top of the picture does.
constexpr std::array<float, tile_flips::all + 1> quarter_turns_of_flips{0, 1, 2, 1, 0, 3, 2, 3};

bool is_gap(Tile tile) { return tile == Tile::none || tile == Tile::air; }

Color scaled(Color color, float share) {
  const auto channel = [&](std::uint8_t value) {
    return static_cast<std::uint8_t>(static_cast<float>(value) * share);
  };
  return {channel(color.r), channel(color.g), channel(color.b)};
}

// One floor. Those below the player's are darker.
struct Storey {
  const TileMap& map;
  const Scenery& scenery;
  TileMeshes& meshes;
  FloorLook usual;
  int floor;
  float base;
  bool alone;
  float wall_height;
  Frame& frame;

  // The tile that is being drawn.
  struct Square {
    glm::vec2 centre{};
    std::size_t checker = 0;
    float top = 0;  // Of what has been drawn on it.
  };

  [[nodiscard]] Color dimmed(Color color) const {
    return base < 0 ? scaled(color, lower_floor_light) : color;
  }

  void box(glm::vec2 centre, glm::vec2 size, float bottom, float top, Color color) const {
    frame.solids.add(
        Shape::box,
        {stretched({centre, base + (bottom + top) / 2}, {size, top - bottom}), dimmed(color)});
  }

  // They rise toward the north.
  void draw_stairs(glm::vec2 centre, float bottom) const {
    for (int step = 0; step < steps; ++step) {
      const float share = (static_cast<float>(step) + 1) / steps;
      box(centre + glm::vec2(0, share - 0.5F - 0.5F / steps), {1, 1.F / steps}, bottom - 0.1F,
          bottom + share * 0.45F, palette::steps[step % 2 == 0 ? 0 : 1]);
    }
  }

  // From above, a low wall is lowered as much as the others are.
  [[nodiscard]] float height_of(TileLook::Form form, float low_height) const {
    return form == TileLook::Form::wall ? wall_height + coping_height
                                        : low_height * wall_height / full_wall_height;
  }

  [[nodiscard]] Solids& solids_for(float top) const {
    return base == 0 && top <= highest_ground ? frame.ground : frame.solids;
  }

  void draw_layer(TileLayer layer, bool stands, Square& square) const {
    const TileLook& look = scenery.tile_looks[raw(layer.look)];
    if (look.color) {
      const auto paint = [&](const std::shared_ptr<const Surface>& surface,
                             const glm::mat4& place) {
        const float shade = static_cast<float>(surface->material.color.r) / 255 *
                            (look.top || square.checker == 0 ? 1 : 0.97F);
        solids_for(square.top)
            .by_surface[surface]
            .push_back({place, dimmed(scaled(*look.color, shade))});
      };
      if (const float height = stands ? height_of(look.form, look.height) : 0;
          height > square.top) {
        square.top = height;
        paint(meshes.sides(layer.look, height),
              stretched({square.centre, base + height}, {1, 1, height}));
      }
      paint(meshes.top(layer), placed({square.centre, base + square.top}));
      square.top += layer_step;
    }
    const RenderModel& model = meshes.model(layer.look);
    if (look.view.empty()) return;
    const float radians = quarter_turns_of_flips[layer.flips] * std::numbers::pi_v<float> / 2;
    model.draw(placed({square.centre, base + square.top}, radians), {}, nullptr,
               model.light_reach() > 0 ? frame.solids : solids_for(square.top + model.high().z));
  }

  void draw_usual(TileLook::Form form, Square& square) const {
    const auto look = std::array{usual.open, usual.low_wall, usual.wall}[raw(form)];
    if (look) return draw_layer({*look}, form != TileLook::Form::flat, square);
    if (form != TileLook::Form::flat) {
      square.top = height_of(form, TileLook::usual_low_height);
      box(square.centre, {1, 1}, 0, square.top - coping_height, palette::walls[square.checker]);
      box(square.centre, {1, 1}, square.top - coping_height, square.top,
          palette::wall_tops[square.checker]);
    } else if (base < 0) {
      box(square.centre, {1, 1}, -0.05F, 0, palette::lower_floors[square.checker]);
    } else {
      frame.tiles.push_back(square.centre - 0.5F);
    }
    square.top += layer_step;
  }

  [[nodiscard]] std::span<const TileLayer> layers_at(int x, int y, Tile tile) const {
    const std::size_t style = raw(map.style(x, y, floor));
    if (style == 0 || style > scenery.stacks.size() || scenery.stacks[style - 1].tile != tile)
      return {};
    return scenery.stacks[style - 1].layers;
  }

  // Whether no floor would show through it.
  [[nodiscard]] bool covers(TileLayer layer) const {
    const TileLook& look = scenery.tile_looks[raw(layer.look)];
    if (look.color) return meshes.top(layer)->material.alpha == Material::Alpha::opaque;
    const RenderModel& model = meshes.model(layer.look);
    return model.high().z <= highest_ground && model.reach() > 0.49F;
  }

  void draw_flat_or_wall(Tile tile, std::span<const TileLayer> layers, Square square) const {
    using Form = TileLook::Form;
    const Form form = tile == Tile::wall       ? Form::wall
                      : tile == Tile::low_wall ? Form::low_wall
                                               : Form::flat;
    const auto stands = [&](TileLayer layer) {
      const TileLook& look = scenery.tile_looks[raw(layer.look)];
      return form != Form::flat && look.form == form && (look.color || !look.view.empty());
    };
    if (form != Form::flat && std::ranges::none_of(layers, stands)) {
      const auto look = form == Form::wall ? usual.wall : usual.low_wall;
      if (look && !covers({*look})) draw_usual(Form::flat, square);
      return draw_usual(form, square);
    }
    if (layers.empty() || !covers(layers.front())) draw_usual(Form::flat, square);
    for (const TileLayer layer : layers) draw_layer(layer, stands(layer), square);
  }

  void draw(int x, int y) const {
    const Tile tile = map.tile(x, y, floor);
    if (is_gap(tile)) return;
    Square square{glm::vec2(x, y) + 0.5F, (x + y) % 2 == 0 ? 0U : 1U};
    const std::span<const TileLayer> layers = layers_at(x, y, tile);
    const auto has_model = [&](TileLayer layer) {
      return !scenery.tile_looks[raw(layer.look)].view.empty();
    };
    if ((tile == Tile::stairs_up || tile == Tile::stairs_down) &&
        std::ranges::none_of(layers, has_model))
      return draw_stairs(square.centre, tile == Tile::stairs_up ? 0 : -0.45F);
    draw_flat_or_wall(tile, layers, square);
    if (floor > 0 && !alone &&
        (is_gap(map.tile(x, y - 1, floor)) || is_gap(map.tile(x - 1, y, floor)) ||
         is_gap(map.tile(x + 1, y, floor)))) {
      box(square.centre, {1, 1}, -slab_height, -0.06F, palette::wall);
    }
  }
};

}  // namespace

float wall_height(const Camera& camera) { return camera.first_person() ? full_wall_height : 0.8F; }

void draw_terrain(const ViewContext& context, const VisibleSet& visible, TileMeshes& tile_meshes,
                  Frame& frame) {
  const Scenery& scenery = context.catalog.scenery;
  const Camera& camera = visible.camera;
  const bool alone = context.map_hidden;
  bool seen_through = true;
  for (int floor = visible.own.floor; floor >= 0 && seen_through; --floor) {
    const auto base = height_of(floor, visible.own.floor);
    if (!base) return;
    seen_through = false;
    const FloorLook usual = floor < std::ssize(scenery.floors)
                                ? scenery.floors[static_cast<std::size_t>(floor)]
                                : FloorLook();
    const Storey storey{context.map, scenery, tile_meshes,         usual, floor,
                        *base,       alone,   wall_height(camera), frame};
    const float light_reach = *base == 0 ? tile_meshes.light_reach() : 0;
    const Rect shown = camera.floor_in_view().grown(1 - *base * 1.5F + light_reach);
    for (int y = tile_of(shown.low.y); y <= tile_of(shown.high.y); ++y) {
      for (int x = tile_of(shown.low.x); x <= tile_of(shown.high.x); ++x) {
        if (camera.sees({x, y, *base}, tile_reach + light_reach)) storey.draw(x, y);
        seen_through = seen_through || (!alone && is_gap(context.map.tile(x, y, floor)));
      }
    }
  }
}

}  // namespace patina

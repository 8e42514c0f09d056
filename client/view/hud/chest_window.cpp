#include "client/view/hud/chest_window.hpp"

#include <algorithm>

#include "client/view/hud/panel.hpp"
#include "client/view/hud/slots.hpp"

namespace patina {
namespace {

constexpr float grid_side = 336;
constexpr float padding = 14;
constexpr float title_height = 36;
constexpr float footer_height = 50;

// A container without a grid shows each slot as a cell.
struct ChestLayout {
  ChestLayout(const TypeLook& chest, glm::ivec2 window) : gridded(chest.grid_columns > 0) {
    const int slots = std::max(chest.slots, 1);
    columns = gridded ? chest.grid_columns : static_cast<int>(std::ceil(std::sqrt(slots)));
    rows = (slots + columns - 1) / columns;
    const float scale = hud_scale(window);
    cell = grid_side * scale / static_cast<float>(std::max(columns, rows));
    panel.high.x = static_cast<float>(window.x) - padding * scale;
    panel.low = {panel.high.x - (grid_side + 2 * padding) * scale, padding * scale};
    panel.high.y =
        panel.low.y + (title_height + footer_height) * scale + cell * static_cast<float>(rows);
    corner = {panel.centre().x - cell * static_cast<float>(columns) / 2,
              panel.low.y + title_height * scale};
  }

  [[nodiscard]] Rect cells(int slot, Footprint size) const {
    const int row = slot / columns;
    const glm::vec2 low = corner + glm::vec2(slot % columns, row) * cell;
    return {low, low + (gridded ? glm::vec2(size.width, size.height) : glm::vec2(1)) * cell};
  }

  bool gridded;
  int columns = 0;
  int rows = 0;
  float cell = 0;
  Rect panel{};
  glm::vec2 corner{};
};

}  // namespace

const Mirrored* open_chest(const ViewContext& context) {
  return context.mirror.find(
      context.avatar.state.get<EntityId>(context.catalog.key(Role::open_container)));
}

std::vector<Clickable> chest_clickables(const ViewContext& context, const Mirrored& chest,
                                        glm::ivec2 window) {
  const ChestLayout layout(context.catalog.type(chest.type), window);
  std::vector<Clickable> clickables = slot_clickables(context, window);
  for (const Mirrored* item : context.mirror.carried_by(chest.id)) {
    clickables.push_back(
        {layout.cells(held(item->location)->slot, context.catalog.type(item->type).footprint),
         item->id});
  }
  clickables.push_back({layout.panel});
  return clickables;
}

void draw_chest_window(const ViewContext& context, const Mirrored& chest,
                       const RenderModels& render_models, std::optional<glm::vec2> cursor,
                       Frame& frame) {
  const TypeLook& look = context.catalog.type(chest.type);
  const ChestLayout layout(look, frame.window);
  const float scale = hud_scale(frame.window);
  Overlay& hud = frame.hud;
  hud.patches.push_back(
      {.rect = layout.panel, .rounding = 10 * scale, .color = palette::panel, .opacity = 235});
  for (int slot = 0; slot < look.slots; ++slot) {
    hud.patches.push_back(
        {.rect = layout.cells(slot, {}).grown(-1), .color = palette::text, .opacity = 16});
  }

  for (const Mirrored* item : context.mirror.carried_by(chest.id)) {
    const TypeLook& item_look = context.catalog.type(item->type);
    const Rect cells = layout.cells(held(item->location)->slot, item_look.footprint).grown(-1);
    const Tint* tint = context.tint_of(*item);
    hud.patches.push_back({.rect = cells,
                           .rounding = 4 * scale,
                           .color = tint != nullptr ? tint->color : item_look.background});
    const RenderModel& render_model = render_models.of(item->type).inventory;
    render_model.draw(fitted(render_model, cells.grown(-layout.cell / 5)), item->state, nullptr,
                      hud.pictures);
    if (tint != nullptr) {
      hud.texts.push_back({tint->mark, cells.low + 10 * scale, 14 * scale, palette::text,
                           Text::Align::centre, 40 * scale});
    }
    if (!cursor || !cells.contains(*cursor)) continue;
    hud.patches.push_back(
        {.rect = cells, .rounding = 4 * scale, .outline = 2 * scale, .color = palette::accent});
  }
  const auto line = [&](std::string words, float y, float size, Color color) {
    hud.texts.push_back({std::move(words),
                         {layout.panel.centre().x, y},
                         size * scale,
                         color,
                         Text::Align::centre,
                         grid_side * scale});
  };
  line(look.label, layout.panel.low.y + title_height / 2 * scale, 17, palette::text);
  line("Click an item to take it, or a slot to put it in.", layout.panel.high.y - 34 * scale, 13,
       palette::faint_text);
  line("Walk away to close it.", layout.panel.high.y - 16 * scale, 13, palette::faint_text);
}

}  // namespace patina

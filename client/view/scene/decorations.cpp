#include "client/view/scene/decorations.hpp"

#include <algorithm>

#include "client/view/scene/terrain.hpp"

namespace patina {
namespace {

constexpr float picture_height = layer_step * TileStack::max_layers;

}  // namespace

Decorations::Decorations(const Catalog& catalog, const RenderModels& render_models) {
  for (const Decoration& decoration : catalog.scenery.decorations) {
    const RenderModel* model = decoration.model ? render_models.of(*decoration.model) : nullptr;
    const float scale = std::max({decoration.scale.x, decoration.scale.y, decoration.scale.z});
    float reach = decoration.light ? decoration.light->radius : scale;
    if (model != nullptr)
      reach += (1.5F * model->reach() + model->high().z) * scale + model->light_reach();
    entries_.push_back({&decoration, model, reach});
    longest_reach_ = std::max(longest_reach_, reach);
  }
  std::ranges::stable_sort(entries_, {}, [](const Entry& entry) { return entry.decoration->at.y; });
}

void Decorations::draw(const ViewContext& context, const VisibleSet& visible,
                       TileMeshes& tile_meshes, Frame& frame) const {
  const Rect area =
      visible.camera.floor_in_view().grown(longest_reach_ + storey_height * floors_shown_below);
  auto entry = std::ranges::lower_bound(entries_, area.low.y, {},
                                        [](const Entry& other) { return other.decoration->at.y; });
  for (; entry != entries_.end() && entry->decoration->at.y <= area.high.y; ++entry) {
    const Decoration& decoration = *entry->decoration;
    const auto base = height_of(decoration.floor, visible.own.floor);
    if (!base || !area.contains(to_glm(decoration.at))) continue;
    const glm::vec3 at = to_glm(decoration.at) + glm::vec3(0, 0, *base);
    if (!visible.camera.sees(at, entry->reach) ||
        (context.map_hidden && (*base < 0 || context.map.tile(tile_of(at.x), tile_of(at.y),
                                                              decoration.floor) == Tile::none))) {
      continue;
    }
    const glm::mat4 place =
        placed(at, glm::radians(decoration.degrees)) * stretched({}, to_glm(decoration.scale));
    if (entry->model != nullptr) {
      const bool is_ground = *base == 0 && entry->model->light_reach() == 0 &&
                             at.z + entry->model->high().z * decoration.scale.z <= highest_ground;
      entry->model->draw(place, {}, nullptr, is_ground ? frame.ground : frame.solids);
    }
    if (decoration.light) frame.solids.add(*decoration.light, place);
    if (!decoration.picture) continue;
    const auto color = context.catalog.scenery.tile_looks[raw(decoration.picture->look)].color;
    (at.z == 0 ? frame.ground : frame.solids)
        .by_surface[tile_meshes.top(*decoration.picture)]
        .push_back({placed({0, 0, picture_height}) * place, color.value_or(Color{255, 255, 255})});
  }
}

}  // namespace patina

#include "client/view/scene/visible_set.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

#include "client/view/scene/terrain.hpp"
#include "common/memory/prefetch.hpp"

namespace patina {
namespace {

// What stands just off screen can still reach into it, with its hands or its shadow.
constexpr float overhang_metres = 1.5F;
constexpr float least_target_metres = 0.35F;
// However odd the catalog's numbers are, the eye stays above the floor and near it.
constexpr float highest_eye = 4;
constexpr std::size_t lookahead = 12;
constexpr std::size_t usual_entries = 4;

}  // namespace

void VisibleSet::set(const ViewContext& context, const RenderModels& render_models,
                     const Camera& from) {
  camera = from;
  own = context.drawn(context.avatar);
  all.clear();
  seen.clear();
  charted.clear();
  for (const auto& [id, entity] : context.mirror.entities()) all.push_back(&entity);
  for (std::size_t next = 0; next < all.size(); ++next) {
    // Little stays in a cache from frame to frame. So an entity is sent for, and later its state.
    if (next + 2 * lookahead < all.size()) prefetch(all[next + 2 * lookahead], sizeof(Mirrored));
    if (next + lookahead < all.size())
      prefetch(all[next + lookahead]->state.entries(), usual_entries);
    const Mirrored& entity = *all[next];
    if (!std::holds_alternative<Ground>(entity.location)) continue;
    Seen thing{.entity = &entity,
               .look = &context.catalog.type(entity.type),
               .render_model = &render_models.of(entity.type).ground,
               .ground = entity.trail || &entity == &context.avatar
                             ? context.drawn(entity)
                             : std::get<Ground>(entity.location)};
    const auto base = height_of(thing.ground.floor, own.floor);
    if (!base) continue;
    thing.base = *base;
    thing.metres = static_cast<float>(distance(thing.ground.at, own.at));
    if (thing.base == 0 && !thing.look->glyph.empty()) charted.push_back(thing);
    const float light_reach = std::max(thing.render_model->light_reach(),
                                       thing.look->round ? render_models.item_light_reach() : 0);
    if (!camera.sees(thing.above(0), thing.render_model->reach() + thing.render_model->high().z +
                                         overhang_metres + light_reach)) {
      continue;
    }
    thing.tint = context.tint_of(entity);
    thing.thrown_at = entity.state.number(context.catalog.key(Role::arc_start));
    thing.ticks_to_go = context.ticks_to_go(entity);
    seen.push_back(thing);
  }
}

bool VisibleSet::in_plain_view(const Seen& thing, const ViewContext& context) const {
  if (!camera.first_person()) return thing.base == 0;
  return thing.base == 0 && thing.entity != &context.avatar && camera.zoom_at(thing.above(0)) > 0 &&
         context.map.clear_between(own.at, thing.ground.at, own.floor);
}

const Mirrored* VisibleSet::under(glm::vec2 cursor, const ViewContext& context) const {
  const Mirrored* best = nullptr;
  float least_miss = 1;  // As a share of the target's size.
  for (const Seen& thing : seen) {
    if (thing.render_model->empty()) continue;
    const float half_height = thing.render_model->high().z / 2;
    const glm::vec3 middle = thing.above(half_height);
    const float radius = std::max({thing.render_model->reach(), half_height, least_target_metres});
    const float miss =
        glm::distance(camera.pixel_of(middle), cursor) / (radius * camera.zoom_at(middle));
    if (miss < least_miss && in_plain_view(thing, context)) {
      best = thing.entity;
      least_miss = miss;
    }
  }
  return best;
}

Camera camera_above(const ViewContext& context, glm::ivec2 window) {
  const float height =
      std::clamp(context.catalog.type(context.avatar.type).hands.z, 0.F, highest_eye);
  const Vec2 at = context.drawn(context.avatar).at;
  return {{at.x, at.y, height}, window};
}

Camera camera_in_head(const ViewContext& context, const RenderModels& render_models,
                      float pitch_degrees, glm::ivec2 window) {
  const float top = render_models.of(context.avatar.type).ground.high().z;
  const Ground own = context.drawn(context.avatar);
  return {{own.at.x, own.at.y, std::clamp(top * 0.88F, 0.3F, highest_eye)},
          own.facing,
          pitch_degrees,
          window};
}

}  // namespace patina

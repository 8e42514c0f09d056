#include "client/view/stage.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

#include "client/view/terrain.hpp"
#include "common/prefetch.hpp"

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

void Stage::set(const Sight& sight, const Figures& figures,
                const Camera& from) {
  camera = from;
  own = sight.drawn(sight.avatar);
  all.clear();
  seen.clear();
  charted.clear();
  for (const auto& [id, entity] : sight.mirror.entities()) all.push_back(&entity);
  for (std::size_t next = 0; next < all.size(); ++next) {
    // Little stays in a cache from frame to frame. So an entity is sent for, and later its state.
    if (next + 2 * lookahead < all.size()) prefetch(all[next + 2 * lookahead], sizeof(Mirrored));
    if (next + lookahead < all.size())
      prefetch(all[next + lookahead]->state.entries(), usual_entries);
    const Mirrored& entity = *all[next];
    if (!std::holds_alternative<Ground>(entity.location)) continue;
    Seen thing{.entity = &entity,
               .look = &sight.catalog.type(entity.type),
               .figure = &figures.of(entity.type).ground,
               .ground = entity.trail || &entity == &sight.avatar
                             ? sight.drawn(entity)
                             : std::get<Ground>(entity.location)};
    const auto base = height_of(thing.ground.floor, own.floor);
    if (!base) continue;
    thing.base = *base;
    thing.metres = static_cast<float>(distance(thing.ground.at, own.at));
    if (thing.base == 0 && !thing.look->glyph.empty()) charted.push_back(thing);
    if (!camera.sees(thing.above(0),
                     thing.figure->reach() + thing.figure->high().z + overhang_metres)) {
      continue;
    }
    thing.tint = sight.tint_of(entity);
    thing.thrown_at = entity.state.number(sight.catalog.key(Role::arc_start));
    thing.ticks_to_go = sight.ticks_to_go(entity);
    seen.push_back(thing);
  }
}

bool Stage::in_plain_view(const Seen& thing, const Sight& sight) const {
  if (!camera.first_person()) return thing.base == 0;
  return thing.base == 0 && thing.entity != &sight.avatar && camera.zoom_at(thing.above(0)) > 0 &&
         sight.map.clear_between(own.at, thing.ground.at, own.floor);
}

const Mirrored* Stage::under(glm::vec2 cursor, const Sight& sight) const {
  const Mirrored* best = nullptr;
  float least_miss = 1;  // As a share of the target's size.
  for (const Seen& thing : seen) {
    if (thing.figure->empty()) continue;
    const float half_height = thing.figure->high().z / 2;
    const glm::vec3 middle = thing.above(half_height);
    const float radius = std::max({thing.figure->reach(), half_height, least_target_metres});
    const float miss =
        glm::distance(camera.pixel_of(middle), cursor) / (radius * camera.zoom_at(middle));
    if (miss < least_miss && in_plain_view(thing, sight)) {
      best = thing.entity;
      least_miss = miss;
    }
  }
  return best;
}

Camera camera_above(const Sight& sight, glm::ivec2 window) {
  const float height = std::clamp(sight.catalog.type(sight.avatar.type).hands.z, 0.F, highest_eye);
  const Vec2 at = sight.drawn(sight.avatar).at;
  return {{at.x, at.y, height}, window};
}

Camera camera_in_head(const Sight& sight, const Figures& figures, float pitch_degrees,
                      glm::ivec2 window) {
  const float top = figures.of(sight.avatar.type).ground.high().z;
  const Ground own = sight.drawn(sight.avatar);
  return {{own.at.x, own.at.y, std::clamp(top * 0.88F, 0.3F, highest_eye)},
          own.facing,
          pitch_degrees,
          window};
}

}  // namespace patina

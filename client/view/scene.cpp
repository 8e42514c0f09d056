#include "client/view/scene.hpp"

#include <algorithm>
#include <numbers>

#include <glm/trigonometric.hpp>

#include "client/view/palette.hpp"
#include "client/view/terrain.hpp"

namespace patina {
namespace {

constexpr float min_pad_radius = 0.4F;
constexpr std::size_t max_shown_stored = 8;

Patch disc(glm::vec2 centre, float radius, Color color, std::uint8_t opacity) {
  return {.rect = Rect::around(centre, glm::vec2(radius * 2)),
          .rounding = radius,
          .color = color,
          .opacity = opacity};
}

void draw_pad(glm::vec2 centre, float reach, Color color, Frame& frame) {
  const float radius = std::max(reach + 0.14F, min_pad_radius);
  frame.pads.push_back(disc(centre, radius, color, 120));
  frame.pads.push_back(disc(centre, radius, color, 255));
  frame.pads.back().outline = 0.06F;
}

void draw_shadow(glm::vec2 centre, float reach, Frame& frame) {
  const float radius = reach * 1.25F;
  frame.shadows.push_back(disc(centre, radius, palette::shadow, 95));
  frame.shadows.back().blur = radius * 0.7F;
}

// A star of flame that points along +x.
void draw_flash(const glm::mat4& muzzle, Solids& solids) {
  const glm::mat4 lying{{0, 0, -1, 0}, {0, 1, 0, 0}, {1, 0, 0, 0}, {0, 0, 0, 1}};
  for (const auto& [turn, size] : {std::pair{0.F, 0.75F}, {0.8F, 0.42F}, {-0.8F, 0.42F}}) {
    const glm::mat4 flame = stretched({0, 0, size / 2}, {size / 3, size / 3, size});
    solids.add(Shape::cone, {muzzle * placed({}, turn) * lying * flame, palette::flash, true});
  }
  solids.add(Shape::sphere,
             {muzzle * stretched({0.08F, 0, 0}, {0.36F, 0.28F, 0.28F}), palette::flash_core, true});
}

struct ScenePainter {
  const Sight& sight;
  const Figures& figures;
  const ShownKeys& keys;
  const Effects& effects;
  Frame& frame;

  // A thrown item leaves the hands in an arc, and skids on from where that ends.
  [[nodiscard]] float flight_height(const Mirrored& entity) const {
    const double thrown_at = entity.state.number(keys.thrown_at);
    if (thrown_at == 0) return 0;
    const double seconds =
        std::max(sight.tick - interpolation_delay_ticks - thrown_at, 0.0) * sight.rate.seconds(1);
    return static_cast<float>(std::max(1 + 2.6 * seconds - 4.9 * seconds * seconds, 0.0));
  }

  void draw(const Mirrored& entity, const Ground& ground, float base) const {
    const TypeLook& look = sight.catalog.type(entity.type);
    const Figure& figure = figures.of(entity.type).ground;
    const glm::vec2 at{ground.at.x, ground.at.y};
    const float height = flight_height(entity);
    const glm::mat4 body =
        placed({at, base + height}, static_cast<float>(ground.facing.radians()) + height * 3);

    const bool has_hands = !look.item && !look.hand.empty();
    figure.draw(has_hands ? body : body * effects.animated(entity.id, sight.seconds), entity.state,
                sight.tint_of(entity), frame.solids);
    if (base == 0 && look.pad && entity.state.number(keys.thrown_at) == 0) {
      draw_pad(at, figure.reach(), *look.pad, frame);
    } else if (base == 0 && !figure.empty()) {
      draw_shadow(at,
                  look.body != Vec2{} ? static_cast<float>(std::min(look.body.x, look.body.y) * 1.3)
                                      : figure.reach() * 0.7F,
                  frame);
    }
    if (!look.item) draw_hands(entity, ground, body);
    const EntityId gunner = entity.state.get<EntityId>(keys.operated_by);
    if (gunner != EntityId::none && effects.flashing(gunner, sight.seconds)) {
      draw_flash(body * placed(to_glm(look.muzzle) + glm::vec3(0, 0, look.hands.z)), frame.solids);
    }
    if (look.offer || look.shows_stored) draw_wares(entity, {at, base + figure.high().z});
  }

  void draw_hands(const Mirrored& character, const Ground& ground, const glm::mat4& body) const {
    const TypeLook& look = sight.catalog.type(character.type);
    const bool operates = character.state.find(keys.operating) != nullptr;
    const Mirrored* item = operates ? nullptr : sight.in_hands_of(character);
    if (item == nullptr && look.hand.empty()) return;
    const double length =
        item != nullptr ? sight.catalog.type(item->type).length : look.hands.x + 0.1;
    const HandPose pose = hand_pose(sight.terrain(), ground, length);
    const double windup =
        character.state.number(keys.windup_start) == 0
            ? 0
            : progress(character.state, keys.windup_start, keys.windup_full, sight.tick)
                  .value_or(1);
    const glm::vec3 drawn_back =
        glm::vec3(-0.2F, -0.15F, 0.3F) * static_cast<float>(windup) +
        glm::vec3(std::min(pose.length - std::min<double>(length, look.hands.x), 0.0), 0, 0);
    // Where there is no room for its length, the item points up.
    const double level = pose.length < length && length > look.hands.x
                             ? (pose.length - look.hands.x) / (length - look.hands.x)
                             : 1;
    const auto raised = static_cast<float>(glm::degrees(std::acos(std::clamp(level, 0.0, 1.0))));
    const glm::mat4 hands = body * placed({}, glm::radians(static_cast<float>(pose.turn_degrees))) *
                            placed(to_glm(look.hands) + drawn_back) *
                            effects.animated(character.id, sight.seconds);
    figures.of(character.type)
        .hand.draw(hands, character.state, sight.tint_of(character), frame.solids);
    if (item == nullptr) return;

    const glm::mat4 grip = hands * posed({}, {0, -raised, 0});
    figures.of(item->type).hand.draw(grip, item->state, sight.tint_of(*item), frame.solids);
    if (effects.flashing(character.id, sight.seconds)) {
      draw_flash(grip * placed(to_glm(sight.catalog.type(item->type).muzzle)), frame.solids);
    }
  }

  // What an entity offers or stores floats above it, in a swaying stack.
  void draw_wares(const Mirrored& entity, glm::vec3 top) const {
    const auto sway = static_cast<float>(std::sin(sight.seconds * std::numbers::pi / 2));
    top.z += 0.2F + sway * 0.04F;
    const auto stack = [&](TypeId type, const Bundle& state, const Tint* tint) {
      const Figure& figure = figures.of(type).ground;
      figure.draw(placed(top, 0.2F + sway * 0.15F), state, tint, frame.solids);
      top.z += figure.high().z + 0.3F;
    };

    const TypeLook& look = sight.catalog.type(entity.type);
    if (look.offer && entity.state.number(look.offer->stock) > 0) {
      stack(look.offer->type, sight.catalog.type(look.offer->type).initial, nullptr);
    }
    if (!look.shows_stored) return;
    std::size_t shown = 0;
    for (const Mirrored* item : sight.mirror.carried_by(entity.id)) {
      if (std::holds_alternative<Stored>(item->location) && ++shown <= max_shown_stored) {
        stack(item->type, item->state, sight.tint_of(*item));
      }
    }
  }
};

}  // namespace

Camera camera_for(const Sight& sight, glm::ivec2 window) {
  // However odd the catalog's number is, the eye stays above the floor and near it.
  const float height = std::clamp(sight.catalog.type(sight.avatar.type).hands.z, 0.F, 4.F);
  const Vec2 at = sight.drawn(sight.avatar).at;
  return {{at.x, at.y, height}, window};
}

void draw_scene(const Sight& sight, const Figures& figures, const ShownKeys& keys,
                const Effects& effects, Frame& frame) {
  const Camera camera = camera_for(sight, frame.window);
  const Ground own = sight.drawn(sight.avatar);
  const Rect area = camera.floor_in_view();
  frame.world_to_clip = camera.world_to_clip();
  draw_terrain(sight.map, own.floor, sight.map_hidden, area.grown(1), frame);

  const ScenePainter painter{sight, figures, keys, effects, frame};
  for (const auto& [id, entity] : sight.mirror.entities()) {
    if (!std::holds_alternative<Ground>(entity.location)) continue;
    Ground ground = sight.drawn(entity);
    if (entity.state.get<EntityId>(keys.operated_by) == sight.avatar.id) ground.facing = own.facing;
    // What stands just off screen can still reach into it, with its head or with what it holds.
    const Figure& figure = figures.of(entity.type).ground;
    const auto base = height_of(ground.floor, own.floor);
    if (!base) continue;
    const Rect reaching = area.grown(figure.reach() + figure.high().z + 1 - *base * 1.5F);
    if (reaching.contains({ground.at.x, ground.at.y})) painter.draw(entity, ground, *base);
  }
  effects.draw(sight, frame);

  frame.pads.push_back(disc({own.at.x, own.at.y}, 0.62F, palette::accent, 220));
  frame.pads.back().outline = 0.05F;
}

}  // namespace patina

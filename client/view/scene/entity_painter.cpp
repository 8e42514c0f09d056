#include "client/view/scene/entity_painter.hpp"

#include <algorithm>
#include <numbers>

#include <glm/trigonometric.hpp>

#include "client/view/palette.hpp"
#include "client/view/scene/lighting.hpp"
#include "client/view/scene/terrain.hpp"

namespace patina {
namespace {

constexpr float min_pad_radius = 0.4F;
constexpr std::size_t max_shown_stored = 8;
constexpr int max_gear_depth = 3;
// One's own hands are drawn so small and near that no wall can cut into them.
constexpr float own_hands_scale = 0.14F;
constexpr glm::vec3 own_hands_place{1.4F, -0.74F, -0.54F};
// The arms come from below the screen's edge.
constexpr glm::vec3 own_arms_turn{0, -48, 16};

Patch disc(glm::vec2 centre, float radius, Color color, std::uint8_t opacity) {
  return {.rect = Rect::around(centre, glm::vec2(radius * 2)),
          .rounding = radius,
          .color = color,
          .opacity = opacity};
}

void draw_ring(glm::vec2 centre, float radius, float width, Color color, Frame& frame) {
  frame.pads.push_back(disc(centre, radius, color, 255));
  frame.pads.back().outline = width;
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

struct EntityPainter {
  const ViewContext& context;
  const VisibleSet& visible;
  const RenderModels& render_models;
  const Effects& effects;
  Animator& animator;
  MeshCache* mesh_cache;  // Only in a crowd.
  Frame& frame;

  // A thrown item leaves the hands in an arc, and skids on from where that ends.
  [[nodiscard]] float flight_height(double thrown_at) const {
    if (thrown_at == 0) return 0;
    const double seconds = std::max(context.tick - interpolation_delay_ticks - thrown_at, 0.0) *
                           context.rate.seconds(1);
    return static_cast<float>(std::max(1 + 2.6 * seconds - 4.9 * seconds * seconds, 0.0));
  }

  // What it wears, and what is attached to it.
  void draw_gear(const Mirrored& holder, const glm::mat4& pose, Solids& solids,
                 const Posture* posture = nullptr, int depth = 0) const {
    const std::vector<Compartment>& compartments = context.catalog.type(holder.type).compartments;
    if (compartments.size() < 2 || depth == max_gear_depth) return;
    for (const Mirrored* item : context.mirror.carried_by(holder.id)) {
      const Compartment* slot = compartment_at(compartments, held(item->location)->slot);
      if (slot == nullptr || !slot->is_gear()) continue;
      const bool is_worn = slot->kind == Compartment::Kind::equipment && !slot->accepts.empty();
      const glm::mat4* joint =
          posture != nullptr && is_worn ? posture->joint(slot->accepts.front()) : nullptr;
      const glm::mat4 anchor =
          joint != nullptr ? *joint
                           : pose * placed({slot->anchor[0], slot->anchor[1], slot->anchor[2]});
      render_models.of(item->type).worn.draw(anchor, item->state, context.tint_of(*item), solids);
      draw_gear(*item, anchor, solids, nullptr, depth + 1);
    }
  }

  // With its gear and its hands. `pose` is `body` as an animation has moved it.
  void draw_body(const Seen& thing, const glm::mat4& body, const glm::mat4& pose,
                 Solids& solids) const {
    const Mirrored& entity = *thing.entity;
    Posture* posture =
        thing.render_model->has_posture() ? &animator.posture_of(thing, context) : nullptr;
    thing.render_model->draw(pose, entity.state, thing.tint, solids, context.recolor_of(entity),
                             posture);
    draw_gear(entity, pose, solids, posture);
    const glm::mat4* hand = posture != nullptr ? posture->joint(rig_roles::hand) : nullptr;
    if (hand == nullptr)
      return draw_hands(entity, thing.ground, body, to_glm(thing.look->hands), solids);
    if (const Mirrored* item = held_by(entity)) draw_held(entity, *item, *hand, solids);
  }

  void draw(const Seen& thing) const {
    const Mirrored& entity = *thing.entity;
    const TypeLook& look = *thing.look;
    const EntityId gunner = entity.state.get<EntityId>(context.catalog.key(Role::operated_by));
    const Angle facing = gunner == context.avatar.id ? visible.own.facing : thing.ground.facing;
    const glm::mat4 body = placed(thing.above(0), static_cast<float>(facing.radians()));
    if (&entity == &context.avatar && visible.camera.first_person()) return draw_own_hands(thing);

    glm::mat4 pose = look.hand.empty() ? body * effects.animated(entity.id, context.seconds) : body;
    if (visible.camera.first_person() && !look.round && look.body != Vec2{} &&
        fills_a_gap(context.map, thing.ground)) {
      pose *= stretched(
          {}, {1, 1, wall_height(visible.camera) / std::max(thing.render_model->high().z, 1.F)});
    }
    draw_body(thing, body, pose, frame.solids);
    draw_pad(thing);
    if (gunner != EntityId::none && effects.flashing(gunner, context.seconds)) {
      draw_flash(body * placed(to_glm(look.muzzle) + glm::vec3(0, 0, look.hands.z)), frame.solids);
    }
    if (look.offer || look.shows_stored) draw_wares(thing);
  }

  // There may be thousands of these.
  void draw_item(const Seen& item) const {
    const float height = flight_height(item.thrown_at);
    glm::mat4 pose =
        placed(item.above(height), static_cast<float>(item.ground.facing.radians()) + height * 3);
    if (effects.may_move(item.entity->id))
      pose *= effects.animated(item.entity->id, context.seconds);
    if (mesh_cache != nullptr) {
      mesh_cache->draw(*item.render_model, pose, item.entity->state, item.tint, frame.solids);
    } else {
      item.render_model->draw(pose, item.entity->state, item.tint, frame.solids);
    }
    if (item.look->compartments.size() > 1) draw_gear(*item.entity, pose, frame.solids);
    if (height == 0) draw_pad(item);
    if (item.look->offer || item.look->shows_stored) draw_wares(item);
  }

  // Round the pad, a ring fills as the item's time runs out. A tint with a mark leaves it dashed.
  void draw_pad(const Seen& thing) const {
    if (thing.base != 0) return;
    const glm::vec2 centre = thing.above(0);
    const float radius = std::max(thing.render_model->reach() + 0.14F, min_pad_radius);
    if (thing.look->pad) {
      frame.pads.push_back(disc(centre, radius, *thing.look->pad, 120));
      draw_ring(centre, radius, 0.05F, *thing.look->pad, frame);
    }
    const std::optional<double> ticks = thing.ticks_to_go;
    if (!ticks && (thing.tint == nullptr || thing.tint->mark.empty())) return;
    draw_ring(centre, radius + 0.13F, 0.09F, palette::ring, frame);
    if (ticks)
      frame.pads.back().sweep = static_cast<float>(1 - *ticks / thing.look->countdown->ticks);
    if (!ticks) frame.pads.back().dashes = 12;
  }

  // They turn with the head, and so keep their place on the screen.
  void draw_own_hands(const Seen& own) const {
    const glm::mat4 head =
        placed(visible.camera.eye(), static_cast<float>(own.ground.facing.radians())) *
        posed({}, {0, -visible.camera.pitch_degrees() * 0.8F, 0}) *
        stretched({}, glm::vec3(own_hands_scale));
    draw_hands(*own.entity, own.ground, head, own_hands_place, frame.own_hands);
    // One's own body is not seen, but what it carries still shines.
    Solids unseen{.seconds = context.seconds};
    const glm::mat4 body = placed(own.above(0), static_cast<float>(own.ground.facing.radians()));
    draw_body(own, body, body, unseen);
    frame.solids.lights.insert(frame.solids.lights.end(), unseen.lights.begin(),
                               unseen.lights.end());
  }

  [[nodiscard]] const Mirrored* held_by(const Mirrored& character) const {
    const bool operates = character.state.find(context.catalog.key(Role::operating)) != nullptr;
    return operates ? nullptr : context.in_hands_of(character);
  }

  void draw_held(const Mirrored& character, const Mirrored& item, const glm::mat4& grip,
                 Solids& solids) const {
    render_models.of(item.type).hand.draw(grip, item.state, context.tint_of(item), solids);
    draw_gear(item, grip, solids);
    if (effects.flashing(character.id, context.seconds))
      draw_flash(grip * placed(to_glm(context.catalog.type(item.type).muzzle)), solids);
  }

  void draw_hands(const Mirrored& character, const Ground& ground, const glm::mat4& body,
                  glm::vec3 at_rest, Solids& solids) const {
    const TypeLook& look = context.catalog.type(character.type);
    const Mirrored* item = held_by(character);
    if (item == nullptr && look.hand.empty()) return;
    const double length =
        item != nullptr ? context.catalog.type(item->type).length : look.hands.x + 0.1;
    const HandPose pose = hand_pose(context.terrain(), ground, length);
    const double windup = context.wind_up_share(character);
    const glm::vec3 drawn_back =
        glm::vec3(-0.2F, -0.15F, 0.3F) * static_cast<float>(windup) +
        glm::vec3(std::min(pose.length - std::min<double>(length, look.hands.x), 0.0), 0, 0);
    // Where there is no room for its length, the item points up.
    const double level = pose.length < length && length > look.hands.x
                             ? (pose.length - look.hands.x) / (length - look.hands.x)
                             : 1;
    const auto raised = static_cast<float>(glm::degrees(std::acos(std::clamp(level, 0.0, 1.0))));
    const glm::mat4 hands = body * placed({}, glm::radians(static_cast<float>(pose.turn_degrees))) *
                            placed(at_rest + drawn_back) *
                            effects.animated(character.id, context.seconds);
    const bool are_own = &solids == &frame.own_hands;
    render_models.of(character.type)
        .hand.draw(are_own ? hands * posed({}, own_arms_turn) : hands, character.state,
                   context.tint_of(character), solids, context.recolor_of(character));
    if (item != nullptr) draw_held(character, *item, hands * posed({}, {0, -raised, 0}), solids);
  }

  // What an entity offers or stores floats above it, in a swaying stack.
  void draw_wares(const Seen& thing) const {
    const Mirrored& entity = *thing.entity;
    const TypeLook& look = *thing.look;
    const auto sway = static_cast<float>(std::sin(context.seconds * std::numbers::pi / 2));
    glm::vec3 top = thing.above(thing.render_model->high().z + 0.2F + sway * 0.04F);
    const auto stack = [&](TypeId type, const Bundle& state, const Tint* tint) {
      const RenderModel& render_model = render_models.of(type).ground;
      render_model.draw(placed(top, 0.2F + sway * 0.15F), state, tint, frame.solids);
      top.z += render_model.high().z + 0.3F;
    };

    if (look.offer && entity.state.number(look.offer->stock) > 0) {
      stack(look.offer->type, context.catalog.type(look.offer->type).initial, nullptr);
    }
    if (!look.shows_stored) return;
    std::size_t shown = 0;
    for (const Mirrored* item : context.mirror.carried_by(entity.id)) {
      if (std::holds_alternative<Stored>(item->location) && ++shown <= max_shown_stored) {
        stack(item->type, item->state, context.tint_of(*item));
      }
    }
  }
};

}  // namespace

void draw_entities(const ViewContext& context, const VisibleSet& visible,
                   const RenderModels& render_models, const Effects& effects, Animator& animator,
                   MeshCache& mesh_cache, Frame& frame) {
  const bool crowded = visible.seen.size() >= MeshCache::least_crowd;
  if (!crowded) mesh_cache.clear();
  const EntityPainter painter{
      context, visible, render_models, effects, animator, crowded ? &mesh_cache : nullptr, frame};
  for (const Seen& thing : visible.seen)
    thing.look->item ? painter.draw_item(thing) : painter.draw(thing);
  if (!visible.camera.first_person())
    draw_ring({visible.own.at.x, visible.own.at.y}, 0.62F, 0.05F, palette::accent, frame);
}

}  // namespace patina

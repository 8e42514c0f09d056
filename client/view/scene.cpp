#include "client/view/scene.hpp"

#include <algorithm>
#include <numbers>

#include "client/view/palette.hpp"
#include "client/view/terrain.hpp"

namespace patina {
namespace {

constexpr float min_pad_radius = 0.4F;
constexpr float recoil = 0.07F;  // Metres.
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
  const Flashes& flashes;
  Frame& frame;

  void draw(const Mirrored& entity, const Ground& ground) const {
    const TypeLook& look = sight.catalog.type(entity.type);
    const Figure& figure = figures.of(entity.type).ground;
    const glm::vec2 at{ground.at.x, ground.at.y};
    const glm::mat4 body = placed({at, 0}, static_cast<float>(ground.facing.radians()));

    figure.draw(body, entity.state, sight.tint_of(entity), frame.solids);
    if (look.pad) {
      draw_pad(at, figure.reach(), *look.pad, frame);
    } else if (!figure.empty()) {
      draw_shadow(at, figure.reach(), frame);
    }
    if (!look.item) draw_hands(entity, body * placed(to_glm(look.hands)));
    if (look.offer || look.shows_stored) draw_wares(entity, {at, figure.high().z});
  }

  void draw_hands(const Mirrored& character, glm::mat4 hands) const {
    const Mirrored* item = sight.mirror.equipped_by(character.id);
    const bool firing = item != nullptr && flashes.lit(character.id);
    if (firing) hands *= placed({-recoil, 0, 0});
    figures.of(character.type)
        .hand.draw(hands, character.state, sight.tint_of(character), frame.solids);
    if (item == nullptr) return;

    figures.of(item->type).hand.draw(hands, item->state, sight.tint_of(*item), frame.solids);
    if (firing) {
      draw_flash(hands * placed(to_glm(sight.catalog.type(item->type).muzzle)), frame.solids);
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

void Flashes::advance(std::span<const Cue> cues, Key shot, double seconds) {
  std::erase_if(fired_at_,
                [&](const auto& fired) { return seconds - fired.second > flash_seconds; });
  for (const Cue& cue : cues) {
    if (cue.kind == shot) fired_at_[cue.source] = seconds;
  }
}

void draw_scene(const Sight& sight, const Figures& figures, const Flashes& flashes, Frame& frame) {
  const Camera camera = camera_for(sight, frame.window);
  const Ground own = sight.drawn(sight.avatar);
  const Rect area = camera.floor_in_view();
  frame.world_to_clip = camera.world_to_clip();
  draw_terrain(sight.map, own.floor, area.grown(1), frame);

  const ScenePainter painter{sight, figures, flashes, frame};
  for (const auto& [id, entity] : sight.mirror.entities()) {
    if (!std::holds_alternative<Ground>(entity.location)) continue;
    const Ground ground = sight.drawn(entity);
    // What stands just off screen can still reach into it, with its head or with what it holds.
    const Figure& figure = figures.of(entity.type).ground;
    const Rect reaching = area.grown(figure.reach() + figure.high().z + 1);
    if (ground.floor == own.floor && reaching.contains({ground.at.x, ground.at.y})) {
      painter.draw(entity, ground);
    }
  }

  frame.pads.push_back(disc({own.at.x, own.at.y}, 0.62F, palette::accent, 220));
  frame.pads.back().outline = 0.05F;
}

}  // namespace patina

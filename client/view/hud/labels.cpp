#include "client/view/hud/labels.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "client/view/hud/panel.hpp"
#include "client/view/hud/wording.hpp"
#include "client/view/scene/lighting.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

constexpr float caption_range = 3;  // Metres.

using Nearby = std::vector<const Seen*>;

void keep_nearest(Nearby& things, std::size_t count) {
  const auto end = things.begin() + static_cast<std::ptrdiff_t>(std::min(things.size(), count));
  std::ranges::partial_sort(things, end, [](const Seen* one, const Seen* other) {
    return one->metres != other->metres ? one->metres < other->metres
                                        : one->entity->id < other->entity->id;
  });
  things.erase(end, things.end());
}

struct Labeller {
  const ViewContext& context;
  const VisibleSet& visible;
  Frame& frame;
  float scale = hud_scale(frame.window);

  void write(std::string words, glm::vec2 at, float size, Color color) const {
    frame.labels.texts.push_back(
        {std::move(words), at, size * scale, color, Text::Align::centre, 480 * scale});
  }

  [[nodiscard]] bool has_name(const Seen& thing) const {
    const Bundle& state = thing.entity->state;
    return !thing.look->item &&
           (thing.look->round || state.find(context.catalog.key(Role::name)) != nullptr ||
            state.number(context.catalog.key(Role::health)) <
                state.number(context.catalog.key(Role::max_health)));
  }

  // Just below it on the screen.
  [[nodiscard]] glm::vec2 at_foot_of(const Seen& thing) const {
    const Vec2 back = visible.camera.heading() * (thing.render_model->reach() + 0.3);
    const glm::vec3 foot = thing.above(0) - glm::vec3(back.x, back.y, 0);
    const bool in_front = visible.camera.zoom_at(foot) > 0;
    return visible.camera.pixel_of(in_front ? foot : thing.above(0)) + glm::vec2(0, 9 * scale);
  }

  void name(const Seen& character) const {
    const Bundle& state = character.entity->state;
    const glm::vec2 head =
        visible.camera.pixel_of(character.above(character.render_model->high().z));
    const glm::vec2 above = head - glm::vec2(0, 22 * scale);
    const std::string name = context.name_of(*character.entity);
    if (name.empty() && character.look->round) {
      write(context.label_of(*character.entity), above, 12.6F, palette::npc_name);
    } else {
      write(name, above, 14, character.entity == &context.avatar ? palette::accent : palette::text);
    }
    const double health = state.number(context.catalog.key(Role::health));
    const double max_health = state.number(context.catalog.key(Role::max_health));
    if (health > 0 && health < max_health) {
      draw_bar(Rect::around(head - glm::vec2(0, 10 * scale), glm::vec2(44, 5) * scale),
               health / max_health, palette::health, frame.labels);
    }
    mark_held(character);
  }

  void mark_held(const Seen& character) const {
    const Mirrored* item = context.in_hands_of(*character.entity);
    const Tint* tint = item != nullptr ? context.tint_of(*item) : nullptr;
    if (tint == nullptr || tint->mark.empty()) return;
    const Vec2 ahead = character.ground.facing.direction() * (character.look->hands.x + 0.4);
    const glm::vec3 hand =
        character.above(character.look->hands.z) + glm::vec3(ahead.x, ahead.y, 0);
    if (visible.camera.zoom_at(hand) > 0)
      write(tint->mark, visible.camera.pixel_of(hand) + glm::vec2(0, 14 * scale), 15,
            palette::ring);
  }

  void caption(const Seen& thing) const {
    const TypeLook& look = *thing.look;
    std::string words = context.caption_of(*thing.entity);
    if (!look.item && !look.counters.empty()) {
      words +=
          fmt::format(" ({} {})", field_text(context, look.counters.front(), thing.entity->state),
                      field_label(context.catalog, look.counters.front()));
    }
    if (thing.tint != nullptr) words += " (" + context.tint_words(*thing.entity) + ")";
    const glm::vec2 below_crosshair = glm::vec2(frame.window) / 2.F + glm::vec2(0, 54 * scale);
    const RarityLook* rarity = context.rarity_of(*thing.entity);
    write(std::move(words), visible.camera.first_person() ? below_crosshair : at_foot_of(thing), 14,
          rarity != nullptr ? rarity->color : palette::text);
  }
};

}  // namespace

void draw_labels(const ViewContext& context, const VisibleSet& visible, Frame& frame) {
  const Labeller labeller{context, visible, frame};
  Nearby named;
  Nearby tinted;
  Nearby at_hand;
  const Seen* target = nullptr;
  for (const Seen& thing : visible.seen) {
    if (thing.look->item && thing.metres < caption_range) at_hand.push_back(&thing);
    if (context.prompt != nullptr && thing.entity->id == context.prompt->target) target = &thing;
    if (labeller.has_name(thing)) named.push_back(&thing);
    if (thing.tint != nullptr) tinted.push_back(&thing);
  }
  const auto thin = [&](Nearby& things, std::size_t count) {
    // Lines of sight are dear, so they are tried for the nearest only.
    keep_nearest(things, 2 * count + 8);
    std::erase_if(things, [&](const Seen* thing) {
      const bool is_seen =
          is_lit(frame, context.map, thing->ground) || thing->entity->type == context.avatar.type;
      return !is_seen || !visible.in_plain_view(*thing, context);
    });
    things.resize(std::min(things.size(), count));
  };
  thin(named, max_names);
  thin(tinted, max_marks);
  thin(at_hand, 1);
  if (target != nullptr) at_hand = {target};

  for (const Seen* character : named) labeller.name(*character);
  for (const Seen* thing : at_hand) {
    if (thing->entity->id ==
        context.avatar.state.get<EntityId>(context.catalog.key(Role::open_container)))
      continue;
    labeller.caption(*thing);
    std::erase(tinted, thing);
  }
  for (const Seen* thing : tinted) {
    const glm::vec2 at = labeller.at_foot_of(*thing);
    const Rect room = Rect::around(at, glm::vec2(110, 28) * labeller.scale);
    const auto is_in_the_way = [&](const Text& text) { return room.contains(text.at); };
    if (std::ranges::any_of(frame.labels.texts, is_in_the_way)) continue;
    labeller.write(context.tint_words(*thing->entity), at, 12, palette::ring);
  }
}

}  // namespace patina

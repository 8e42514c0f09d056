#include "client/view/labels.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "client/view/hud.hpp"
#include "client/view/palette.hpp"
#include "client/view/scene.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

constexpr double caption_range = 3;  // Metres.
constexpr double verb_range = 1.4;

struct Nearby {
  const Mirrored* entity = nullptr;
  glm::vec2 at{};
  double distance = 0;

  bool operator<(const Nearby& other) const {
    return std::tie(distance, entity->id) < std::tie(other.distance, other.entity->id);
  }
};

Text label(std::string words, glm::vec2 at, float scale, Color color) {
  return {std::move(words), at, 14 * scale, color, Text::Align::centre, 480 * scale};
}

void draw_name(const Mirrored& character, const TypeLook& look, bool own, glm::vec2 head,
               const ShownKeys& keys, Frame& frame) {
  const float scale = hud_scale(frame.window);
  const std::string name = printable(character.state.get<std::string>(keys.name));
  const glm::vec2 above = head - glm::vec2(0, 22 * scale);
  if (name.empty() && look.round) {
    frame.labels.texts.push_back(label(look.label, above, scale * 0.9F, palette::npc_name));
  } else {
    frame.labels.texts.push_back(label(name, above, scale, own ? palette::accent : palette::text));
  }
  const double health = character.state.number(keys.health);
  const double max_health = character.state.number(keys.max_health);
  if (health > 0 && health < max_health) {
    draw_bar(Rect::around(head - glm::vec2(0, 10 * scale), glm::vec2(44, 5) * scale),
             health / max_health, palette::health, frame.labels);
  }
}

}  // namespace

void draw_labels(const Sight& sight, const Figures& figures, const ShownKeys& keys, Frame& frame) {
  const Camera camera = camera_for(sight, frame.window);
  const Rect area = camera.floor_in_view().grown(2);
  const Ground own = sight.drawn(sight.avatar);

  std::vector<Nearby> named;
  std::optional<Nearby> item;
  for (const auto& [id, entity] : sight.mirror.entities()) {
    if (!std::holds_alternative<Ground>(entity.location)) continue;
    const Ground ground = sight.drawn(entity);
    const Nearby nearby{&entity, {ground.at.x, ground.at.y}, distance(ground.at, own.at)};
    if (ground.floor != own.floor || !area.contains(nearby.at)) continue;
    const TypeLook& look = sight.catalog.type(entity.type);
    const double range = look.item ? caption_range : look.verb.empty() ? 0 : verb_range;
    if (nearby.distance < range && (!item || nearby < *item)) item = nearby;
    if (!look.item && (look.round || entity.state.find(keys.name) != nullptr ||
                       entity.state.number(keys.health) < entity.state.number(keys.max_health))) {
      named.push_back(nearby);
    }
  }

  std::sort(named.begin(), named.end());
  named.resize(std::min(named.size(), max_names));
  for (const auto& [character, at, distance] : named) {
    const glm::vec2 head = camera.pixel_of({at, figures.of(character->type).ground.high().z});
    draw_name(*character, sight.catalog.type(character->type), character == &sight.avatar, head,
              keys, frame);
  }

  if (!item || item->entity->id == sight.avatar.state.get<EntityId>(keys.browsing)) return;
  const TypeLook& look = sight.catalog.type(item->entity->type);
  std::string caption = look.verb.empty() ? look.label : look.label + ": interact to " + look.verb;
  if (!look.item && !look.counters.empty()) {
    caption += fmt::format(" ({} {})", item->entity->state.number(look.counters.front()),
                           sight.catalog.name_of(look.counters.front()));
  }
  if (const std::string words = sight.tint_words(*item->entity); !words.empty()) {
    caption += " (" + words + ")";
  }
  const float below = figures.of(item->entity->type).ground.reach() + 0.42F;
  frame.labels.texts.push_back(label(std::move(caption),
                                     camera.pixel_of({item->at.x, item->at.y - below, 0}),
                                     hud_scale(frame.window), palette::text));
}

}  // namespace patina

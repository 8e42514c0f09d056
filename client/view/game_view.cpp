#include "client/view/game_view.hpp"

#include "client/view/chest_window.hpp"
#include "client/view/labels.hpp"
#include "client/view/minimap.hpp"
#include "client/view/panel.hpp"
#include "client/view/readouts.hpp"
#include "client/view/scoreboard.hpp"
#include "client/view/slots.hpp"
#include "client/view/tooltip.hpp"

namespace patina {

GameView::GameView(const Catalog& catalog, const Assets* assets)
    : assets_(assets),
      sculptures_(assets != nullptr ? std::make_unique<Sculptures>(catalog, *assets) : nullptr),
      figures_(catalog, sculptures_.get()) {}

void GameView::draw(const Sight& sight, std::span<const Cue> cues, const Outlook& outlook,
                    Frame& frame) {
  if (assets_ != nullptr && std::exchange(arrivals_, assets_->arrivals()) != assets_->arrivals()) {
    moulds_.clear();
    figures_ = Figures(sight.catalog, sculptures_.get());
  }
  // The dead watch from above.
  const bool first_person =
      outlook.first_person && !sight.avatar.state.get<bool>(sight.catalog.key(Role::inert));
  stage_.set(sight, figures_,
             first_person ? camera_in_head(sight, figures_, outlook.pitch_degrees, frame.window)
                          : camera_above(sight, frame.window));
  effects_.advance(sight, stage_.camera.heading(), cues, frame.noises);
  draw_scene(sight, stage_, figures_, effects_, moulds_, frame);
  draw_labels(sight, stage_, frame);
  if (first_person) draw_crosshair(stage_, frame);
  draw_hud(sight, outlook, frame);

  const glm::vec2 cursor = outlook.cursor.value_or(glm::vec2(frame.window) / 2.F);
  const Mirrored* pointed =
      outlook.cursor || first_person ? pointed_at(sight, cursor, frame.window) : nullptr;
  if (outlook.scores != nullptr) {
    return draw_scoreboard(*outlook.scores, sight.name_of(sight.avatar), frame);
  }
  if (outlook.diagnosis != nullptr) {
    outlook.diagnosis->draw(sight, pointed, frame);
  } else {
    explain_item(sight, pointed, cursor, frame);
  }
  if (outlook.draws_cursor) draw_pointer(cursor, frame);
}

void GameView::draw_hud(const Sight& sight, const Outlook& outlook, Frame& frame) const {
  draw_slots(sight, figures_, frame);
  draw_vitals(sight, frame);
  if (outlook.diagnosis == nullptr) draw_hints(outlook.hints, frame);
  draw_wind_up(sight, frame);
  draw_prompt(sight, outlook.interact_key, frame);
  draw_readouts(sight, frame);
  if (assets_ != nullptr) draw_download(assets_->bytes_missing(), assets_->bytes_needed(), frame);
  draw_refusal(sight, frame);
  draw_banner(sight, frame);
  if (const Mirrored* chest = open_chest(sight)) {
    draw_chest_window(sight, *chest, figures_, outlook.cursor, frame);
  } else {
    draw_minimap(sight, stage_, frame);
  }
}

const Mirrored* GameView::pointed_at(const Sight& sight, glm::vec2 cursor,
                                     glm::ivec2 window) const {
  const Mirrored* chest = open_chest(sight);
  for (const auto& [rect, item] : chest != nullptr ? chest_clickables(sight, *chest, window)
                                                   : slot_clickables(sight, window)) {
    if (rect.contains(cursor)) return sight.mirror.find(item);
  }
  return stage_.under(cursor, sight);
}

void GameView::explain_item(const Sight& sight, const Mirrored* pointed, glm::vec2 cursor,
                            Frame& frame) {
  const Mirrored* in_hands = sight.in_hands_of(sight.avatar);
  const bool rested = pointing_.seconds_with(pointed, sight.seconds) >= dwell_seconds;
  const bool is_new = holding_.seconds_with(in_hands, sight.seconds) < introduction_seconds;
  const float gap = 12 * hud_scale(frame.window);
  const auto above_card = [&](const Mirrored& item) {
    const Rect card = slot_card(held(item.location)->slot, slot_count(sight), frame.window);
    return glm::vec2(card.centre().x, card.low.y - gap);
  };
  if (pointed != nullptr && holder_of(pointed->location) == sight.avatar.id) {
    draw_tooltip(sight, *pointed, above_card(*pointed), frame);
  } else if (pointed != nullptr && rested && sight.catalog.type(pointed->type).item) {
    draw_tooltip(sight, *pointed, cursor - glm::vec2(0, 3 * gap), frame);
  } else if (in_hands != nullptr && is_new && sight.wind_up_of(sight.avatar) == nullptr) {
    // At the window's edge, as nobody has asked for it, and clear of one's own hands.
    const float above_hands = 0.57F * static_cast<float>(frame.window.y);
    const float bottom = stage_.camera.first_person() ? above_hands : above_card(*in_hands).y;
    draw_tooltip(sight, *in_hands, {frame.window.x, bottom}, frame);
  }
}

double GameView::Spell::seconds_with(const Mirrored* entity, double now) {
  const EntityId id = entity != nullptr ? entity->id : EntityId::none;
  if (std::exchange(id_, id) != id) since_ = now;
  return now - since_;
}

std::size_t GameView::items_in_view() const {
  return static_cast<std::size_t>(std::ranges::count_if(stage_.seen, [&](const Seen& thing) {
    return thing.look->item && stage_.camera.sees(thing.above(0), 0);
  }));
}

std::vector<std::string> GameView::take_complaints() {
  return sculptures_ ? sculptures_->take_complaints() : std::vector<std::string>();
}

Selection GameView::selection(const Sight& sight, glm::ivec2 window) const {
  Selection selection{slot_count(sight), sight.selected()};
  if (const Mirrored* chest = open_chest(sight)) {
    selection.clickables = chest_clickables(sight, *chest, window);
    selection.verb = sight.catalog.type(chest->type).item_verb;
  }
  return selection;
}

}  // namespace patina

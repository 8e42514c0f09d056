#include "client/view/game_view.hpp"

#include "client/view/hud/labels.hpp"
#include "client/view/hud/minimap.hpp"
#include "client/view/hud/panel.hpp"
#include "client/view/hud/readouts.hpp"
#include "client/view/hud/scoreboard.hpp"
#include "client/view/hud/slots.hpp"
#include "client/view/hud/tooltip.hpp"
#include "client/view/windows/panels.hpp"

namespace patina {

GameView::GameView(const Catalog& catalog, const Assets* assets, ModelLoader* model_loader)
    : assets_(assets), model_loader_(model_loader), scene_(catalog, model_loader) {}

void GameView::draw(const ViewContext& context, std::span<const Cue> cues,
                    const ViewOptions& view_options, Frame& frame) {
  if (model_loader_ != nullptr && model_loader_->update()) scene_.renew_models();
  // The dead watch from above.
  const bool first_person = view_options.first_person &&
                            !context.avatar.state.get<bool>(context.catalog.key(Role::inert));
  visible_.set(context, render_models(),
               first_person ? camera_in_head(context, render_models(), view_options.pitch_degrees,
                                             frame.window)
                            : camera_above(context, frame.window));
  scene_.draw(context, visible_, cues, frame);
  if (view_options.has_windows) return draw_vitals(context, frame);
  draw_labels(context, visible_, frame);
  draw_windows_over_entities(context, visible_, render_models(), frame);
  if (first_person) draw_crosshair(visible_, frame);
  draw_hud(context, view_options, frame);

  const glm::vec2 cursor = view_options.cursor.value_or(glm::vec2(frame.window) / 2.F);
  const Mirrored* pointed =
      view_options.cursor || first_person ? pointed_at(context, cursor, frame.window) : nullptr;
  if (view_options.scores != nullptr) {
    return draw_scoreboard(*view_options.scores, context.name_of(context.avatar), frame);
  }
  if (view_options.debug_overlay != nullptr) {
    view_options.debug_overlay->draw(context, pointed, frame);
  } else {
    explain_item(context, pointed, cursor, frame);
  }
}

void GameView::draw_hud(const ViewContext& context, const ViewOptions& view_options,
                        Frame& frame) const {
  draw_slots(context, render_models(), frame);
  draw_vitals(context, frame);
  if (view_options.debug_overlay == nullptr) draw_hints(view_options.hints, frame);
  draw_own_meters(context, frame);
  draw_trade_invitation(context, view_options.inventory_key, frame);
  draw_prompt(context, view_options.interact_key, frame);
  draw_readouts(context, frame);
  if (assets_ != nullptr) draw_download(assets_->bytes_missing(), assets_->bytes_needed(), frame);
  draw_refusal(context, frame);
  draw_banner(context, frame);
  draw_minimap(context, visible_, frame);
}

const Mirrored* GameView::pointed_at(const ViewContext& context, glm::vec2 cursor,
                                     glm::ivec2 window) const {
  if (const Mirrored* item = item_on_card(context, cursor, window)) return item;
  return visible_.under(cursor, context);
}

void GameView::explain_item(const ViewContext& context, const Mirrored* pointed, glm::vec2 cursor,
                            Frame& frame) {
  const Mirrored* in_hands = context.in_hands_of(context.avatar);
  const bool rested = pointing_.seconds_with(pointed, context.seconds) >= dwell_seconds;
  const bool is_new = holding_.seconds_with(in_hands, context.seconds) < introduction_seconds;
  const float gap = 12 * hud_scale(frame.window);
  const auto above_card = [&](const Mirrored& item) {
    const Rect card = slot_card(held(item.location)->slot, slot_count(context), frame.window);
    return glm::vec2(card.centre().x, card.low.y - gap);
  };
  if (pointed != nullptr && holder_of(pointed->location) == context.avatar.id) {
    draw_tooltip(context, *pointed, above_card(*pointed), frame);
  } else if (pointed != nullptr && rested && context.catalog.type(pointed->type).item) {
    draw_tooltip(context, *pointed, cursor - glm::vec2(0, 3 * gap), frame);
  } else if (in_hands != nullptr && is_new && context.wind_up_of(context.avatar) == nullptr) {
    // At the window's edge, as nobody has asked for it, and clear of one's own hands.
    const float above_hands = 0.57F * static_cast<float>(frame.window.y);
    const float bottom = visible_.camera.first_person() ? above_hands : above_card(*in_hands).y;
    draw_tooltip(context, *in_hands, {frame.window.x, bottom}, frame);
  }
}

double GameView::DwellTimer::seconds_with(const Mirrored* entity, double now) {
  const EntityId id = entity != nullptr ? entity->id : EntityId::none;
  if (std::exchange(id_, id) != id) since_ = now;
  return now - since_;
}

std::size_t GameView::items_in_view() const {
  return static_cast<std::size_t>(std::ranges::count_if(visible_.seen, [&](const Seen& thing) {
    return thing.look->item && visible_.camera.sees(thing.above(0), 0);
  }));
}

}  // namespace patina

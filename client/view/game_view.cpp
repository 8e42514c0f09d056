#include "client/view/game_view.hpp"

#include <algorithm>

#include "client/view/labels.hpp"
#include "client/view/slots.hpp"

namespace patina {

GameView::GameView(const Catalog& catalog, std::vector<Hint> hints)
    : figures_(catalog), keys_(catalog), hints_(std::move(hints)) {}

void GameView::draw(const Sight& sight, std::span<const Cue> cues, Frame& frame) {
  flashes_.advance(cues, keys_.shot, sight.seconds);
  draw_scene(sight, figures_, flashes_, frame);
  draw_labels(sight, figures_, keys_, frame);
  draw_slots(sight, figures_, keys_, frame);
  draw_vitals(sight.avatar.state, keys_, frame);
  draw_hints(hints_, frame);
}

Selection GameView::selection(const Sight& sight) const {
  const double selected = sight.avatar.state.number(keys_.selected);
  return {sight.catalog.type(sight.avatar.type).slots,
          static_cast<int>(std::clamp<double>(selected, 0, Input::max_slots))};
}

}  // namespace patina

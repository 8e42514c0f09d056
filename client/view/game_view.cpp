#include "client/view/game_view.hpp"

#include "client/view/chest_window.hpp"
#include "client/view/labels.hpp"
#include "client/view/minimap.hpp"
#include "client/view/slots.hpp"

namespace patina {

GameView::GameView(const Catalog& catalog, std::vector<Hint> hints)
    : figures_(catalog), keys_(catalog), hints_(std::move(hints)) {}

void GameView::draw(const Sight& sight, std::span<const Cue> cues, std::optional<glm::vec2> cursor,
                    Frame& frame) {
  effects_.advance(sight, cues, frame.noises);
  draw_scene(sight, figures_, keys_, effects_, frame);
  draw_labels(sight, figures_, keys_, frame);
  draw_slots(sight, figures_, keys_, frame);
  draw_vitals(sight.avatar.state, keys_, frame);
  draw_hints(hints_, frame);
  draw_throw_bar(sight, keys_, frame);
  draw_minimap(sight, frame);
  draw_death(sight, keys_, frame);
  draw_win(sight, keys_, frame);
  if (const Mirrored* chest = open_chest(sight, keys_))
    draw_chest_window(sight, *chest, figures_, cursor, frame);
}

Selection GameView::selection(const Sight& sight, glm::ivec2 window) const {
  Selection selection{sight.catalog.type(sight.avatar.type).slots, sight.selected()};
  if (const Mirrored* chest = open_chest(sight, keys_))
    selection.clickables = chest_clickables(sight, *chest, window);
  return selection;
}

}  // namespace patina

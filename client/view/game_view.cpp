#include "client/view/game_view.hpp"

#include "client/view/chest_window.hpp"
#include "client/view/labels.hpp"
#include "client/view/minimap.hpp"
#include "client/view/readouts.hpp"
#include "client/view/slots.hpp"

namespace patina {

GameView::GameView(const Catalog& catalog, std::vector<Hint> hints, const Assets* assets)
    : assets_(assets),
      sculptures_(assets != nullptr ? std::make_unique<Sculptures>(catalog, *assets) : nullptr),
      figures_(catalog, sculptures_.get()),
      keys_(catalog),
      hints_(std::move(hints)) {}

void GameView::draw(const Sight& sight, std::span<const Cue> cues, std::optional<glm::vec2> cursor,
                    Frame& frame) {
  if (assets_ != nullptr && std::exchange(arrivals_, assets_->arrivals()) != assets_->arrivals()) {
    figures_ = Figures(sight.catalog, sculptures_.get());
  }
  effects_.advance(sight, cues, frame.noises);
  draw_scene(sight, figures_, keys_, effects_, frame);
  draw_labels(sight, figures_, keys_, frame);
  draw_slots(sight, figures_, keys_, frame);
  draw_vitals(sight.avatar.state, keys_, frame);
  draw_hints(hints_, frame);
  draw_throw_bar(sight, keys_, frame);
  draw_minimap(sight, frame);
  draw_readouts(sight, frame);
  if (assets_ != nullptr) draw_download(assets_->bytes_missing(), assets_->bytes_needed(), frame);
  draw_death(sight, keys_, frame);
  draw_win(sight, keys_, frame);
  if (const Mirrored* chest = open_chest(sight, keys_))
    draw_chest_window(sight, *chest, figures_, cursor, frame);
}

std::vector<std::string> GameView::take_complaints() {
  return sculptures_ ? sculptures_->take_complaints() : std::vector<std::string>();
}

Selection GameView::selection(const Sight& sight, glm::ivec2 window) const {
  Selection selection{sight.catalog.type(sight.avatar.type).slots, sight.selected()};
  if (const Mirrored* chest = open_chest(sight, keys_))
    selection.clickables = chest_clickables(sight, *chest, window);
  return selection;
}

}  // namespace patina

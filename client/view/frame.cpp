#include "client/view/frame.hpp"

#include "client/view/palette.hpp"

namespace patina {
namespace {

void clear(Solids& solids) {
  for (auto& instances : solids.by_shape) instances.clear();
  // A surface that was not drawn is let go of.
  std::erase_if(solids.by_surface, [](const auto& entry) { return entry.second.empty(); });
  for (auto& [surface, instances] : solids.by_surface) instances.clear();
}

void clear(Overlay& overlay) {
  overlay.patches.clear();
  clear(overlay.pictures);
  overlay.texts.clear();
}

}  // namespace

float estimate_width(std::string_view words, float size) {
  return static_cast<float>(words.size()) * size * 0.6F;
}

void Frame::start(glm::ivec2 window_size) {
  window = window_size;
  sky = palette::beyond_map;
  haze_metres = 0;
  tiles.clear();
  noises.clear();
  typing_in.reset();
  pads.clear();
  clear(solids);
  clear(own_hands);
  for (Overlay* overlay : {&labels, &hud, &windows, &front, &menu}) clear(*overlay);
}

}  // namespace patina

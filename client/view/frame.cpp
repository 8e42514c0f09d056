#include "client/view/frame.hpp"

#include "client/view/palette.hpp"

namespace patina {
namespace {

void clear(Solids& solids) {
  for (auto& instances : solids.by_shape) instances.clear();
  solids.by_surface.clear();
}

void clear(Overlay& overlay) {
  overlay.patches.clear();
  clear(overlay.pictures);
  overlay.texts.clear();
}

}  // namespace

void Frame::start(glm::ivec2 window_size) {
  window = window_size;
  sky = palette::beyond_map;
  haze_metres = 0;
  tiles.clear();
  noises.clear();
  pads.clear();
  clear(solids);
  clear(own_hands);
  for (Overlay* overlay : {&labels, &hud, &front, &menu}) clear(*overlay);
}

}  // namespace patina

#include "client/view/frame.hpp"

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
  tiles.clear();
  noises.clear();
  pads.clear();
  shadows.clear();
  clear(solids);
  clear(labels);
  clear(hud);
}

}  // namespace patina

// The whole picture of a game in progress: the scene, its labels and the HUD.
#pragma once

#include <span>
#include <vector>

#include "client/view/controls.hpp"
#include "client/view/hud.hpp"
#include "client/view/scene.hpp"

namespace patina {

class GameView {
 public:
  // Every Sight given to it later has this catalog.
  GameView(const Catalog& catalog, std::vector<Hint> hints);

  // `cues` are those since the last frame.
  void draw(const Sight& sight, std::span<const Cue> cues, Frame& frame);
  [[nodiscard]] Selection selection(const Sight& sight) const;

 private:
  Figures figures_;
  ShownKeys keys_;
  Flashes flashes_;
  std::vector<Hint> hints_;
};

}  // namespace patina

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
  // Every Sight given to it later has this catalog. That and the assets outlive this.
  GameView(const Catalog& catalog, std::vector<Hint> hints, const Assets* assets = nullptr);

  // `cues` are those since the last frame.
  void draw(const Sight& sight, std::span<const Cue> cues, std::optional<glm::vec2> cursor,
            Frame& frame);
  [[nodiscard]] Selection selection(const Sight& sight, glm::ivec2 window) const;

  // Why some models cannot be shown, each once.
  std::vector<std::string> take_complaints();

 private:
  const Assets* assets_;
  std::uint64_t arrivals_ = 0;  // Of those, when the figures were made.
  std::unique_ptr<Sculptures> sculptures_;
  Figures figures_;
  ShownKeys keys_;
  Effects effects_;
  std::vector<Hint> hints_;
};

}  // namespace patina

// The world around the player: terrain, characters, items and their flashes.
#pragma once

#include <span>
#include <unordered_map>

#include "client/view/camera.hpp"
#include "client/view/figure.hpp"
#include "client/view/sight.hpp"

namespace patina {

// Centred on the player at the height of its hands, so that a barrel points at the cursor.
Camera camera_for(const Sight& sight, glm::ivec2 window);

// When each character last fired, for as long as that shows.
class Flashes {
 public:
  static constexpr double flash_seconds = 0.07;

  // Call once a frame with the cues since the last, so that even a slow frame shows every shot.
  void advance(std::span<const Cue> cues, Key shot, double seconds);
  [[nodiscard]] bool lit(EntityId shooter) const { return fired_at_.contains(shooter); }

 private:
  std::unordered_map<EntityId, double> fired_at_;
};

void draw_scene(const Sight& sight, const Figures& figures, const Flashes& flashes, Frame& frame);

}  // namespace patina

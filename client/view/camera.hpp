// The tilted view from above, with +y up the screen. Pixels count from the window's top left.
#pragma once

#include <optional>

#include "client/view/frame.hpp"
#include "common/geometry.hpp"

namespace patina {

class Camera {
 public:
  // `focus` is shown in the middle of the window.
  Camera(glm::vec3 focus, glm::ivec2 window);

  [[nodiscard]] const glm::mat4& world_to_clip() const { return world_to_clip_; }
  [[nodiscard]] glm::vec2 pixel_of(glm::vec3 point) const;
  // Holds all of the floor that is on screen.
  [[nodiscard]] Rect floor_in_view() const;
  // From the focus to what the cursor covers at the same height. None on the focus itself.
  [[nodiscard]] std::optional<Angle> aim_at(glm::vec2 cursor) const;

 private:
  [[nodiscard]] glm::vec2 point_under(glm::vec2 pixel, float height) const;

  glm::vec3 focus_;
  glm::vec2 window_;
  glm::vec3 eye_;
  glm::mat4 world_to_clip_;
};

}  // namespace patina

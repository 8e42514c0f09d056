// From where the world is seen: from above with +y up the screen, or through a character's eyes.
// Pixels count from the window's top left.
#pragma once

#include <array>
#include <optional>

#include "client/view/frame.hpp"
#include "common/geometry.hpp"

namespace patina {

class Camera {
 public:
  // Through the eyes, haze hides all that is farther.
  static constexpr float farthest_metres = 30;

  // From above. `focus` is shown in the middle of the window.
  Camera(glm::vec3 focus, glm::ivec2 window);
  // Through the eyes. A pitch above 0 looks up.
  Camera(glm::vec3 eye, Angle facing, float pitch_degrees, glm::ivec2 window);

  [[nodiscard]] bool first_person() const { return first_person_; }
  [[nodiscard]] glm::vec3 eye() const { return eye_; }
  [[nodiscard]] float pitch_degrees() const { return pitch_degrees_; }
  // The way on the floor that is up the screen.
  [[nodiscard]] Vec2 heading() const { return heading_; }
  [[nodiscard]] const glm::mat4& world_to_clip() const { return world_to_clip_; }

  [[nodiscard]] glm::vec2 pixel_of(glm::vec3 point) const;
  // How many pixels a metre covers there. 0 if it is not in front of the eye.
  [[nodiscard]] float zoom_at(glm::vec3 point) const;
  // Whether any of this ball may be on screen.
  [[nodiscard]] bool sees(glm::vec3 centre, float radius) const;
  // Holds all of the floor that is on screen.
  [[nodiscard]] Rect floor_in_view() const;
  // From above: from the focus to what the cursor covers at its height. None on the focus itself.
  [[nodiscard]] std::optional<Angle> aim_at(glm::vec2 cursor) const;

 private:
  void look(const glm::mat4& projection, const glm::mat4& view);
  [[nodiscard]] glm::vec2 point_under(glm::vec2 pixel, float height) const;

  bool first_person_ = false;
  glm::vec3 focus_{};
  glm::vec2 window_;
  glm::vec3 eye_;
  Vec2 heading_{0, 1};
  float pitch_degrees_ = 0;
  glm::mat4 world_to_clip_{1};
  float focal_pixels_ = 0;
  std::array<glm::vec4, 4> edges_{};  // Planes through the window's sides, facing inwards.
};

}  // namespace patina

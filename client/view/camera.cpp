#include "client/view/camera.hpp"

#include <algorithm>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace patina {
namespace {

constexpr float pitch = glm::radians(54.F);
constexpr float range = 24;  // Metres from the eye to the focus.
// Metres across the window at the focus. The window's shape decides which of the two holds.
constexpr float usual_height = 11;
constexpr float max_width = 32;
constexpr float aim_dead_zone = 0.1F;

glm::vec3 forward() { return {0, std::cos(pitch), -std::sin(pitch)}; }
glm::vec3 upward() { return {0, std::sin(pitch), std::cos(pitch)}; }

float metres_a_pixel(glm::vec2 window) {
  return std::min(usual_height / window.y, max_width / window.x);
}

glm::mat4 projection(glm::vec2 window) {
  constexpr float nearest = range / 4;
  const glm::vec2 half = window * metres_a_pixel(window) / 2.F * (nearest / range);
  return glm::frustum(-half.x, half.x, -half.y, half.y, nearest, range * 4);
}

}  // namespace

Camera::Camera(glm::vec3 focus, glm::ivec2 window)
    : focus_(focus),
      window_(glm::max(window, 1)),
      eye_(focus - forward() * range),
      world_to_clip_(projection(window_) * glm::lookAt(eye_, focus, upward())) {}

glm::vec2 Camera::pixel_of(glm::vec3 point) const {
  const glm::vec4 clip = world_to_clip_ * glm::vec4(point, 1);
  return (glm::vec2(clip.x, -clip.y) / clip.w + 1.F) / 2.F * window_;
}

Rect Camera::floor_in_view() const {
  const glm::vec2 far_left = point_under({0, 0}, 0);
  const glm::vec2 far_right = point_under({window_.x, 0}, 0);
  return {{far_left.x, point_under(window_, 0).y}, far_right};
}

std::optional<Angle> Camera::aim_at(glm::vec2 cursor) const {
  // A drag can take the cursor far outside the window, and above the horizon.
  const glm::vec2 from_middle = cursor - window_ / 2.F;
  const glm::vec2 reach = glm::abs(from_middle) / (window_ / 2.F);
  const glm::vec2 inside = window_ / 2.F + from_middle / std::max({reach.x, reach.y, 1.F});

  const glm::vec2 toward = point_under(inside, focus_.z) - glm::vec2(focus_);
  if (glm::length(toward) < aim_dead_zone) return std::nullopt;
  return Angle::toward({toward.x, toward.y});
}

glm::vec2 Camera::point_under(glm::vec2 pixel, float height) const {
  const glm::vec2 aside = (pixel - window_ / 2.F) * metres_a_pixel(window_);
  const glm::vec3 ray = forward() * range + glm::vec3(aside.x, 0, 0) - upward() * aside.y;
  return eye_ + ray * ((height - eye_.z) / ray.z);
}

}  // namespace patina

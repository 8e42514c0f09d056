#include "client/view/camera.hpp"

#include <algorithm>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace patina {
namespace {

constexpr float overhead_pitch = glm::radians(54.F);
constexpr float overhead_range = 24;  // Metres from the eye to the focus.
// Metres across the window at the focus. The window's shape decides which of the two holds.
constexpr float usual_height = 11;
constexpr float max_width = 32;
constexpr float aim_dead_zone = 0.1F;

// Through the eyes. The window's shape decides which of the first two holds.
constexpr float usual_view_up = glm::radians(66.F);
constexpr float max_view_across = glm::radians(110.F);
constexpr float nearest_to_eye = 0.04F;

glm::vec3 forward() { return {0, std::cos(overhead_pitch), -std::sin(overhead_pitch)}; }
glm::vec3 upward() { return {0, std::sin(overhead_pitch), std::cos(overhead_pitch)}; }

float metres_a_pixel(glm::vec2 window) {
  return std::min(usual_height / window.y, max_width / window.x);
}

glm::mat4 projection(glm::vec2 window) {
  constexpr float nearest = overhead_range / 4;
  const glm::vec2 half = window * metres_a_pixel(window) / 2.F * (nearest / overhead_range);
  return glm::frustum(-half.x, half.x, -half.y, half.y, nearest, overhead_range * 4);
}

}  // namespace

Camera::Camera(glm::vec3 focus, glm::ivec2 window)
    : focus_(focus), window_(glm::max(window, 1)), eye_(focus - forward() * overhead_range) {
  look(projection(window_), glm::lookAt(eye_, focus, upward()));
}

Camera::Camera(glm::vec3 eye, Angle facing, float pitch_degrees, glm::ivec2 window)
    : first_person_(true),
      window_(glm::max(window, 1)),
      eye_(eye),
      heading_(facing.direction()),
      pitch_degrees_(pitch_degrees) {
  const float aspect = window_.x / window_.y;
  const float view_up =
      std::min(usual_view_up, 2 * std::atan(std::tan(max_view_across / 2) / aspect));
  const glm::vec3 ahead{heading_.x, heading_.y, std::tan(glm::radians(pitch_degrees))};
  look(glm::perspective(view_up, aspect, nearest_to_eye, farthest_metres * 1.5F),
       glm::lookAt({}, ahead, glm::vec3(0, 0, 1)) * glm::translate(glm::mat4(1), -eye));
}

void Camera::look(const glm::mat4& projection, const glm::mat4& view) {
  world_to_clip_ = projection * view;
  focal_pixels_ = projection[1][1] * window_.y / 2;
  const glm::mat4 rows = glm::transpose(world_to_clip_);
  edges_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
  for (glm::vec4& edge : edges_) edge /= glm::length(glm::vec3(edge));
}

float Camera::zoom_at(glm::vec3 point) const {
  const float depth = (world_to_clip_ * glm::vec4(point, 1)).w;
  return depth > nearest_to_eye ? focal_pixels_ / depth : 0;
}

bool Camera::sees(glm::vec3 centre, float radius) const {
  return std::ranges::all_of(edges_, [&](const glm::vec4& edge) {
    return glm::dot(edge, glm::vec4(centre, 1)) >= -radius;
  });
}

glm::vec2 Camera::pixel_of(glm::vec3 point) const {
  const glm::vec4 clip = world_to_clip_ * glm::vec4(point, 1);
  return (glm::vec2(clip.x, -clip.y) / clip.w + 1.F) / 2.F * window_;
}

Rect Camera::floor_in_view() const {
  if (first_person_) return Rect::around(eye_, glm::vec2(2 * farthest_metres));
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
  const glm::vec3 ray = forward() * overhead_range + glm::vec3(aside.x, 0, 0) - upward() * aside.y;
  return eye_ + ray * ((height - eye_.z) / ray.z);
}

}  // namespace patina

#include "client/view/frame.hpp"

#include "client/view/palette.hpp"

namespace patina {
namespace {

void clear(Overlay& overlay) {
  overlay.patches.clear();
  overlay.pictures.clear();
  overlay.texts.clear();
}

}  // namespace

void Solids::clear() {
  for (auto& instances : by_shape) instances.clear();
  // A surface that was not drawn is let go of.
  std::erase_if(by_surface, [](const auto& entry) { return entry.second.empty(); });
  for (auto& [surface, instances] : by_surface) instances.clear();
  joints.clear();
  shared_poses.clear();
  lights.clear();
}

void Solids::add(const PointLight& light, const glm::mat4& place) {
  const glm::vec3 at = place * glm::vec4(to_glm(light.offset), 1);
  // Its place keeps it out of step with others, and changes too slowly to matter.
  const double phase = seconds * 9 + at.x * 0.7 + at.y * 1.1;
  const auto waver = static_cast<float>(0.5 + 0.3 * std::sin(phase) + 0.2 * std::sin(phase * 2.3));
  lights.push_back(
      {at, light.radius, to_unit(light.color) * light.intensity * (1 - light.flicker * waver)});
}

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
  atmosphere = {};
  music.reset();
  ambience.reset();
  for (Solids* list : {&ground, &solids, &own_hands}) list->clear();
  for (Overlay* overlay : {&labels, &hud, &windows, &front, &menu}) clear(*overlay);
}

}  // namespace patina

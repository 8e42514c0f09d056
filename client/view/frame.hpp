// Everything that one frame shows, as plain lists that a renderer draws a list at a time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <glm/common.hpp>
#include <glm/mat4x4.hpp>

#include "client/view/models/mesh.hpp"
#include "proto/catalog.hpp"

namespace patina {

inline constexpr std::array shapes{Shape::box, Shape::sphere, Shape::cylinder, Shape::cone};

inline glm::vec3 to_glm(Vec3 v) { return {v.x, v.y, v.z}; }
inline glm::vec3 to_unit(Color color) { return glm::vec3(color.r, color.g, color.b) / 255.F; }

// One shape that fills the cube from -0.5 to 0.5, put in its place.
struct Instance {
  glm::mat4 transform{1};
  Color color{};
  bool glows = false;     // Light and shade leave its colour alone.
  float first_joint = 0;  // For a skinned surface, in Solids::joints.
};

struct PlacedLight {
  glm::vec3 at{};
  float radius = 0;
  glm::vec3 color{};  // 1 shows a surface in its own colour.
};

struct Solids {
  std::array<std::vector<Instance>, shapes.size()> by_shape{};
  std::map<std::shared_ptr<const Surface>, std::vector<Instance>> by_surface{};
  std::vector<glm::mat4> joints{};
  // The first joint of each model that is drawn without a posture of its own.
  std::map<const void*, float> shared_poses{};
  std::vector<PlacedLight> lights{};
  double seconds = 0;  // For what flickers, and for those shared poses.

  // Empties every list and keeps its memory.
  void clear();
  // `place` is that of its model.
  void add(const PointLight& light, const glm::mat4& place);
  void add(Shape shape, const Instance& instance) { by_shape[raw(shape)].push_back(instance); }
  [[nodiscard]] const std::vector<Instance>& of(Shape shape) const { return by_shape[raw(shape)]; }
};

struct Rect {
  glm::vec2 low{};
  glm::vec2 high{};

  static Rect around(glm::vec2 centre, glm::vec2 size) {
    return {centre - size / 2.F, centre + size / 2.F};
  }
  [[nodiscard]] glm::vec2 centre() const { return (low + high) / 2.F; }
  [[nodiscard]] glm::vec2 size() const { return high - low; }
  [[nodiscard]] Rect moved(glm::vec2 by) const { return {low + by, high + by}; }
  [[nodiscard]] Rect grown(float margin) const { return {low - margin, high + margin}; }
  // Its size is negative along an axis on which the two are apart.
  [[nodiscard]] Rect clipped(Rect clip) const {
    return {glm::max(low, clip.low), glm::min(high, clip.high)};
  }
  [[nodiscard]] bool contains(glm::vec2 point) const {
    return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
  }
};

// A flat rectangle with round corners. With enough rounding it is a disc.
struct Patch {
  Rect rect{};
  float rounding = 0;
  float outline = 0;  // If above 0, only a border this wide is filled.
  float blur = 0;     // How far inwards the edge fades.
  Color color{};
  std::uint8_t opacity = 255;
  float sweep = 1;   // The share of a turn round its middle that is drawn, clockwise from +y.
  float dashes = 0;  // If above 0, that turn is cut into so many.
};

struct Text {
  enum class Align : std::uint8_t { left, centre, right };

  std::string words{};
  glm::vec2 at{};  // Its left end, centre or right end, half way up.
  float size = 0;
  Color color{};
  Align align = Align::left;
  float max_width = 0;  // More is cut short with an ellipsis, or wrapped.
  bool wraps = false;
};

// Drawn over the world, in the order of the members. Pixels count from the window's top left.
struct Overlay {
  std::vector<Patch> patches{};
  Solids pictures{};  // Seen from +z, in pixels, but with y negated so that they are not mirrored.
  std::vector<Text> texts{};
};

// A sound that starts now.
struct Noise {
  SoundId sound{};
  float volume = 1;
  float pan = 0;  // From -1, left, to 1.
};

// The light and the fog of the world.
struct Atmosphere {
  glm::vec3 ambient{1};
  glm::vec3 fog_color{};
  glm::vec2 fog_metres{Fog::max_metres, 2 * Fog::max_metres};  // Where it starts and ends.
  glm::vec2 centre{};                                          // Of the fog.
};

// The tiles around the player that stop light. No light shines beyond them.
struct Occluders {
  static constexpr int side = 64;

  glm::ivec2 origin{};
  std::array<std::uint8_t, std::size_t{side} * side> tiles{};  // Row by row.
};

// How many pixels a text of that size takes.
using TextWidth = std::function<float(std::string_view words, float size)>;
// For where there is no font to ask. It errs on the wide side.
float estimate_width(std::string_view words, float size);

// Drawn in the order of the members.
struct Frame {
  TextWidth text_width = estimate_width;
  glm::ivec2 window{};
  glm::mat4 world_to_clip{1};
  Color sky{};
  float haze_metres = 0;  // If above 0, what is this far from the eye has the sky's colour.
  Atmosphere atmosphere{};
  Occluders occluders{};  // Only if `solids` has lights.

  std::vector<glm::vec2> tiles{};  // The low corner of each square metre of floor.
  Solids ground{};                 // Floors with a look of their own.
  std::vector<Patch> pads{};       // On the floor, in metres.
  Solids solids{};  // Those that stand on the floor and do not glow cast shadows on it.
  Solids own_hands{};
  Overlay labels{};
  Overlay hud{};
  Overlay windows{};
  Overlay front{};
  Overlay menu{};
  std::vector<Noise> noises{};
  std::optional<SoundId> music{};
  std::optional<SoundId> ambience{};
  std::optional<Rect> typing_in{};

  // Empties every list and keeps its memory.
  void start(glm::ivec2 window_size);
};

}  // namespace patina

// What is drawn: a mesh, and the material that it is drawn with.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <glm/ext/vector_uint3_sized.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "common/models/picture.hpp"

namespace patina {

struct Vertex {
  static constexpr std::uint16_t full_weight = 65535;

  glm::vec3 position{};
  glm::vec3 normal{};
  glm::vec2 texel{};  // From the top left of a picture, as shares of its size.
  glm::vec2 emission_texel{};
  glm::u8vec4 color{255};  // sRGB, and opacity.
  glm::u16vec4 joints{};
  glm::u16vec4 weights{full_weight, 0, 0, 0};
};

enum class Topology : std::uint8_t { triangles, lines, points };

struct Mesh {
  std::vector<Vertex> vertices{};
  std::vector<std::uint32_t> corners{};  // Three a triangle, anticlockwise from outside.
  Topology topology = Topology::triangles;
};

struct Texture {
  enum class Wrap : std::uint8_t { repeat, clamp, mirror };

  std::shared_ptr<const Picture> picture{};  // Without one it is white.
  Wrap across = Wrap::repeat;
  Wrap down = Wrap::repeat;
  bool is_smooth = true;  // Or else its pixels show as squares from near by.
};

struct Material {
  enum class Alpha : std::uint8_t { opaque, mask, blend };

  glm::u8vec3 color{255};  // sRGB. The texture and the vertices' colours are multiplied by it.
  float opacity = 1;
  Texture texture{};
  glm::vec3 emission{};  // sRGB, from 0 to 1 or more.
  Texture emission_texture{};
  Alpha alpha = Alpha::opaque;
  float cutoff = 0.5F;
  bool is_double_sided = false;
  bool is_unlit = false;
};

struct Surface {
  Mesh mesh{};
  Material material{};
  bool is_skinned = false;
  glm::vec3 centre{};  // By which those that blend are drawn from back to front.
};

}  // namespace patina

// Triangles: those of the four shapes, and those of models from files.
#pragma once

#include <cstdint>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "proto/catalog.hpp"

namespace patina {

struct Vertex {
  glm::vec3 position{};
  glm::vec3 normal{};
  glm::vec2 texel{};  // From the top left of a picture, as shares of its size.
};

struct Mesh {
  std::vector<Vertex> vertices{};
  std::vector<std::uint32_t> corners{};  // Three a triangle, anticlockwise from outside.
};

// A part of a model from a file.
struct Surface {
  Mesh mesh{};
  Color color{};  // The picture is multiplied by it.
  glm::ivec2 picture_size{1, 1};
  std::vector<unsigned char> picture{255, 255, 255, 255};  // RGBA, row by row.
};

// Fills the cube from -0.5 to 0.5.
Mesh mesh_of(Shape shape);
// From (0, 0) to (1, 1), facing +z.
Mesh square_mesh();

}  // namespace patina

// The triangles of the four shapes.
#pragma once

#include <cstdint>
#include <vector>

#include <glm/vec3.hpp>

#include "proto/catalog.hpp"

namespace patina {

struct Vertex {
  glm::vec3 position{};
  glm::vec3 normal{};
};

struct Mesh {
  std::vector<Vertex> vertices{};
  std::vector<std::uint16_t> corners{};  // Three a triangle, anticlockwise from outside.
};

// Fills the cube from -0.5 to 0.5.
Mesh mesh_of(Shape shape);
// From (0, 0) to (1, 1), facing +z.
Mesh square_mesh();

}  // namespace patina

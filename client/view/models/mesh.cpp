#include "client/view/models/mesh.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

namespace patina {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr int sides = 12;
constexpr int sphere_bands = 6;

// A circle about the z axis.
struct Ring {
  float radius = 0;
  float z = 0;
};

void add_triangle(Mesh& mesh, std::size_t a, std::size_t b, std::size_t c) {
  for (const std::size_t corner : {a, b, c}) {
    mesh.corners.push_back(static_cast<std::uint32_t>(corner));
  }
}

void add_square(Mesh& mesh, glm::vec3 corner, glm::vec3 along, glm::vec3 across) {
  const std::size_t first = mesh.vertices.size();
  for (const glm::vec3 step : {glm::vec3{}, along, along + across, across}) {
    mesh.vertices.push_back({corner + step, glm::cross(along, across)});
  }
  add_triangle(mesh, first, first + 1, first + 2);
  add_triangle(mesh, first, first + 2, first + 3);
}

glm::vec3 point_on(Ring ring, int side) {
  const float angle = 2 * pi * static_cast<float>(side) / sides;
  return {std::cos(angle) * ring.radius, std::sin(angle) * ring.radius, ring.z};
}

// Flat faces through the rings, from the bottom up.
void add_turned(Mesh& mesh, const std::vector<Ring>& rings) {
  for (std::size_t ring = 0; ring + 1 < rings.size(); ++ring) {
    const Ring low = rings[ring];
    const Ring high = rings[ring + 1];
    for (int side = 0; side < sides; ++side) {
      const std::array corners{point_on(low, side), point_on(low, side + 1),
                               point_on(high, side + 1), point_on(high, side)};
      const glm::vec3 normal =
          glm::normalize(glm::cross(corners[2] - corners[0], corners[3] - corners[1]));
      const std::size_t first = mesh.vertices.size();
      for (const glm::vec3 corner : corners) mesh.vertices.push_back({corner, normal});
      if (low.radius > 0) add_triangle(mesh, first, first + 1, first + 2);
      if (high.radius > 0) add_triangle(mesh, first, first + 2, first + 3);
    }
  }
}

void add_box(Mesh& mesh) {
  const glm::vec3 x{1, 0, 0};
  const glm::vec3 y{0, 1, 0};
  const glm::vec3 z{0, 0, 1};
  for (const auto& [along, across] : {std::pair{x, y}, {y, z}, {z, x}}) {
    add_square(mesh, glm::vec3(0.5F), -along, -across);
    add_square(mesh, glm::vec3(-0.5F), across, along);
  }
}

void add_sphere(Mesh& mesh) {
  std::vector<Ring> rings;
  for (int band = 0; band <= sphere_bands; ++band) {
    const float angle = pi * static_cast<float>(band) / sphere_bands;
    const float outward = band == sphere_bands ? 0 : std::sin(angle);
    rings.push_back({outward / 2, -std::cos(angle) / 2});
  }
  add_turned(mesh, rings);
}

}  // namespace

Mesh mesh_of(Shape shape) {
  Mesh mesh;
  switch (shape) {
    case Shape::box:
      add_box(mesh);
      break;
    case Shape::sphere:
      add_sphere(mesh);
      break;
    case Shape::cylinder:
      add_turned(mesh, {{0, -0.5F}, {0.5F, -0.5F}, {0.5F, 0.5F}, {0, 0.5F}});
      break;
    case Shape::cone:
      add_turned(mesh, {{0, -0.5F}, {0.5F, -0.5F}, {0, 0.5F}});
      break;
  }
  return mesh;
}

Mesh square_mesh() {
  Mesh mesh;
  add_square(mesh, {}, {1, 0, 0}, {0, 1, 0});
  return mesh;
}

}  // namespace patina

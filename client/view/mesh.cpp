#include "client/view/mesh.hpp"

#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

namespace patina {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr int sides = 16;
constexpr int sphere_bands = 8;

// A circle about the z axis, and which way the surface faces there.
struct Ring {
  float radius = 0;
  float z = 0;
  float outward = 0;
  float upward = 0;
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

// A smooth surface through the rings, from the bottom up.
void add_turned(Mesh& mesh, const std::vector<Ring>& rings) {
  const std::size_t first = mesh.vertices.size();
  for (const Ring& ring : rings) {
    for (int side = 0; side < sides; ++side) {
      const float angle = 2 * pi * static_cast<float>(side) / sides;
      const glm::vec2 out{std::cos(angle), std::sin(angle)};
      mesh.vertices.push_back({{out * ring.radius, ring.z},
                               glm::normalize(glm::vec3(out * ring.outward, ring.upward))});
    }
  }
  for (std::size_t ring = 0; ring + 1 < rings.size(); ++ring) {
    for (std::size_t side = 0; side < sides; ++side) {
      const std::size_t here = first + ring * sides + side;
      const std::size_t next = first + ring * sides + (side + 1) % sides;
      if (rings[ring].radius > 0) add_triangle(mesh, here, next, next + sides);
      if (rings[ring + 1].radius > 0) add_triangle(mesh, here, next + sides, here + sides);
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
    rings.push_back({outward / 2, -std::cos(angle) / 2, outward, -std::cos(angle)});
  }
  add_turned(mesh, rings);
}

void add_base(Mesh& mesh) { add_turned(mesh, {{0, -0.5F, 0, -1}, {0.5F, -0.5F, 0, -1}}); }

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
      add_base(mesh);
      add_turned(mesh, {{0.5F, -0.5F, 1, 0}, {0.5F, 0.5F, 1, 0}});
      add_turned(mesh, {{0.5F, 0.5F, 0, 1}, {0, 0.5F, 0, 1}});
      break;
    case Shape::cone:
      add_base(mesh);
      add_turned(mesh, {{0.5F, -0.5F, 2, 1}, {0, 0.5F, 2, 1}});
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

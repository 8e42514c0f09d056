#include "client/view/models/mesh_cache.hpp"

#include <algorithm>

#include <glm/gtc/matrix_inverse.hpp>

namespace patina {
namespace {

Surface cast(const Solids& solids) {
  Surface whole;
  for (const Shape shape : shapes) {
    const Mesh mesh = mesh_of(shape);
    for (const Instance& solid : solids.of(shape)) {
      const auto first = static_cast<std::uint32_t>(whole.mesh.vertices.size());
      const glm::mat3 facing = glm::inverseTranspose(glm::mat3(solid.transform));
      for (const Vertex& vertex : mesh.vertices) {
        whole.mesh.vertices.push_back(
            {.position = solid.transform * glm::vec4(vertex.position, 1),
             .normal = facing * vertex.normal,
             .color = {solid.color.r, solid.color.g, solid.color.b, 255}});
      }
      for (const std::uint32_t corner : mesh.corners) whole.mesh.corners.push_back(first + corner);
    }
  }
  return whole;
}

// Null if it is empty, or has a glow or a model from a file.
std::shared_ptr<const Surface> cast(const RenderModel& render_model, const Bundle& state,
                                    const Tint* tint) {
  Solids solids;
  render_model.draw(placed({}), state, tint, solids);
  const auto glows = [](const auto& instances) {
    return std::ranges::any_of(instances, &Instance::glows);
  };
  if (!solids.by_surface.empty() || std::ranges::any_of(solids.by_shape, glows)) return nullptr;
  Surface whole = cast(solids);
  return whole.mesh.corners.empty() ? nullptr : std::make_shared<const Surface>(std::move(whole));
}

}  // namespace

void MeshCache::draw(const RenderModel& render_model, const glm::mat4& place, const Bundle& state,
                     const Tint* tint, Solids& solids) {
  const auto open_gates = render_model.open_gates(state);
  auto cached_mesh = std::ranges::find_if(mesh_cache_, [&](const CachedMesh& made) {
    return made.render_model == &render_model && made.tint == tint && made.open_gates == open_gates;
  });
  if (cached_mesh == mesh_cache_.end() && open_gates && mesh_cache_.size() < max_mesh_cache)
    cached_mesh = mesh_cache_.insert(
        cached_mesh, {&render_model, tint, *open_gates, cast(render_model, state, tint)});
  if (cached_mesh == mesh_cache_.end() || !cached_mesh->surface)
    return render_model.draw(place, state, tint, solids);
  solids.by_surface[cached_mesh->surface].push_back({place, {255, 255, 255}});
}

}  // namespace patina

#include "client/view/models/mesh_cache.hpp"

#include <algorithm>

#include <glm/gtc/matrix_inverse.hpp>

namespace patina {
namespace {

// Its picture has one pixel for each solid.
Surface cast(const Solids& solids, int count) {
  Surface whole{.color = {255, 255, 255}, .picture_size = {count, 1}, .picture = {}};
  float pixel = 0.5F;
  for (const Shape shape : shapes) {
    const Mesh mesh = mesh_of(shape);
    for (const auto& [transform, color, glows] : solids.of(shape)) {
      const auto first = static_cast<std::uint32_t>(whole.mesh.vertices.size());
      const glm::mat3 facing = glm::inverseTranspose(glm::mat3(transform));
      for (const Vertex& vertex : mesh.vertices) {
        whole.mesh.vertices.push_back({transform * glm::vec4(vertex.position, 1),
                                       facing * vertex.normal,
                                       {pixel / static_cast<float>(count), 0.5F}});
      }
      for (const std::uint32_t corner : mesh.corners) whole.mesh.corners.push_back(first + corner);
      whole.picture.insert(whole.picture.end(), {color.r, color.g, color.b, 255});
      ++pixel;
    }
  }
  return whole;
}

// Null if it is empty, or has a model from a file.
std::shared_ptr<const Surface> cast(const RenderModel& render_model, const Bundle& state,
                                    const Tint* tint) {
  Solids solids;
  render_model.draw(placed({}), state, tint, solids);
  int count = 0;
  for (const auto& instances : solids.by_shape) count += static_cast<int>(instances.size());
  if (count == 0 || !solids.by_surface.empty()) return nullptr;
  return std::make_shared<const Surface>(cast(solids, count));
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
  solids.by_surface[cached_mesh->surface].push_back({place, cached_mesh->surface->color});
}

}  // namespace patina

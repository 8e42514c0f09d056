// For a screen full of items: each kind is merged once into a single mesh, so that an item is one
// instance and not one for each of its solids. Each cached mesh costs two draw calls.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "client/view/models/render_model.hpp"

namespace patina {

class MeshCache {
 public:
  // Fewer things on screen are not worth the draw calls.
  static constexpr std::size_t least_crowd = 256;
  static constexpr std::size_t max_mesh_cache = 36;

  // As `render_model.draw`, which it falls back on when there is no room for another cached mesh.
  void draw(const RenderModel& render_model, const glm::mat4& place, const Bundle& state,
            const Tint* tint, Solids& solids);
  // Also before the models or the tints go.
  void clear() { mesh_cache_.clear(); }

 private:
  struct CachedMesh {
    const RenderModel* render_model = nullptr;
    const Tint* tint = nullptr;
    std::uint64_t open_gates = 0;
    std::shared_ptr<const Surface> surface{};
  };

  std::vector<CachedMesh> mesh_cache_;
};

}  // namespace patina

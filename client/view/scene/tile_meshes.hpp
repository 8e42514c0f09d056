// The surfaces and models of the catalog's tile looks, each made when it is first drawn.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "client/view/models/render_model.hpp"

namespace patina {

class TileMeshes {
 public:
  // Both outlive this. Without a loader, or until it has them, there are no textures.
  TileMeshes(const Catalog& catalog, const ModelLoader* model_loader);

  // A square metre about the origin, facing +z.
  const std::shared_ptr<const Surface>& top(TileLayer layer);
  // The four sides beneath that, down to a depth of 1. Stretched to `height`, the texture is true.
  const std::shared_ptr<const Surface>& sides(TileLookId look, float height);
  [[nodiscard]] const RenderModel& model(TileLookId look) const {
    return entries_[raw(look)].model;
  }
  // The farthest that the light of any tile reaches.
  [[nodiscard]] float light_reach() const { return light_reach_; }

 private:
  struct Entry {
    RenderModel model;
    std::optional<Material> top_material{};
    std::optional<Material> side_material{};
    std::array<std::shared_ptr<const Surface>, tile_flips::all + 1> tops{};
    std::map<float, std::shared_ptr<const Surface>> sides{};
  };

  Material material_of(const std::optional<TileTexture>& texture);
  const Material& top_material(TileLookId look);

  const Catalog* catalog_;
  const ModelLoader* model_loader_;
  std::vector<Entry> entries_;
  std::size_t copied_bytes_ = 0;
  float light_reach_ = 0;
};

}  // namespace patina

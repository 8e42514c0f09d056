// The map's models, pictures and lights that are no entities.
#pragma once

#include <vector>

#include "client/view/scene/tile_meshes.hpp"
#include "client/view/scene/visible_set.hpp"

namespace patina {

class Decorations {
 public:
  // The catalog and the models outlive this.
  Decorations(const Catalog& catalog, const RenderModels& render_models);

  // On a hidden level, only those on tiles that the player knows.
  void draw(const ViewContext& context, const VisibleSet& visible, TileMeshes& tile_meshes,
            Frame& frame) const;

 private:
  struct Entry {
    const Decoration* decoration = nullptr;
    const RenderModel* model = nullptr;
    float reach = 0;  // Of what it shows, and of its light.
  };

  std::vector<Entry> entries_;  // By rising y.
  float longest_reach_ = 0;
};

}  // namespace patina

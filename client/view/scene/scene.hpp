// The world around the player: terrain, decoration, characters, items, effects and light.
#pragma once

#include <span>

#include "client/view/models/mesh_cache.hpp"
#include "client/view/scene/animator.hpp"
#include "client/view/scene/decorations.hpp"
#include "client/view/scene/effects.hpp"
#include "client/view/scene/lighting.hpp"

namespace patina {

class Scene {
 public:
  // Both outlive this.
  Scene(const Catalog& catalog, const ModelLoader* model_loader);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  // For when the loader has more.
  void renew_models();
  // `cues` are those since the last frame.
  void draw(const ViewContext& context, const VisibleSet& visible, std::span<const Cue> cues,
            Frame& frame);
  [[nodiscard]] const RenderModels& render_models() const { return render_models_; }

 private:
  const Catalog& catalog_;
  const ModelLoader* model_loader_;
  RenderModels render_models_;
  TileMeshes tile_meshes_;
  Decorations decorations_;
  MeshCache mesh_cache_;
  Effects effects_;
  Animator animator_;
  Lighting lighting_;
};

}  // namespace patina

#include "client/view/scene/scene.hpp"

#include "client/view/scene/entity_painter.hpp"
#include "client/view/scene/terrain.hpp"

namespace patina {

Scene::Scene(const Catalog& catalog, const ModelLoader* model_loader)
    : catalog_(catalog),
      model_loader_(model_loader),
      render_models_(catalog, model_loader),
      tile_meshes_(catalog, model_loader),
      decorations_(catalog, render_models_) {}

void Scene::renew_models() {
  mesh_cache_.clear();
  render_models_ = RenderModels(catalog_, model_loader_);
  tile_meshes_ = TileMeshes(catalog_, model_loader_);
  decorations_ = Decorations(catalog_, render_models_);
}

void Scene::draw(const ViewContext& context, const VisibleSet& visible, std::span<const Cue> cues,
                 Frame& frame) {
  effects_.advance(context, visible.camera.heading(), cues, frame.noises);
  animator_.advance(context, cues);
  frame.world_to_clip = visible.camera.world_to_clip();
  frame.ground.seconds = frame.solids.seconds = frame.own_hands.seconds = context.seconds;
  if (visible.camera.first_person()) frame.haze_metres = Camera::farthest_metres;

  draw_terrain(context, visible, tile_meshes_, frame);
  decorations_.draw(context, visible, tile_meshes_, frame);
  draw_entities(context, visible, render_models_, effects_, animator_, mesh_cache_, frame);
  animator_.draw_bodies(context, visible, render_models_, frame.solids);
  effects_.draw(context, frame);
  lighting_.apply(context, visible, frame);
}

}  // namespace patina

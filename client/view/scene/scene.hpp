// The world around the player: terrain, characters, items and effects.
#pragma once

#include "client/view/models/mesh_cache.hpp"
#include "client/view/scene/effects.hpp"
#include "client/view/scene/visible_set.hpp"

namespace patina {

void draw_scene(const ViewContext& context, const VisibleSet& visible,
                const RenderModels& render_models, const Effects& effects, MeshCache& mesh_cache,
                Frame& frame);

}  // namespace patina

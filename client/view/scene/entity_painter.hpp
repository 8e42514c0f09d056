// Draws the entities that are on screen, with what they hold, wear and offer.
#pragma once

#include "client/view/models/mesh_cache.hpp"
#include "client/view/scene/animator.hpp"
#include "client/view/scene/effects.hpp"

namespace patina {

void draw_entities(const ViewContext& context, const VisibleSet& visible,
                   const RenderModels& render_models, const Effects& effects, Animator& animator,
                   MeshCache& mesh_cache, Frame& frame);

}  // namespace patina

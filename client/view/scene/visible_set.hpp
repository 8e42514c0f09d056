// What is on screen in one frame, found once for all that draws it or points at it.
#pragma once

#include <optional>
#include <vector>

#include "client/view/camera.hpp"
#include "client/view/models/render_model.hpp"
#include "client/view/view_context.hpp"

namespace patina {

// An entity on the ground.
struct Seen {
  const Mirrored* entity = nullptr;
  const TypeLook* look = nullptr;
  const RenderModel* render_model = nullptr;
  const Tint* tint = nullptr;
  Ground ground{};
  float base = 0;    // The height of its floor, from the player's.
  float metres = 0;  // From the player.
  double thrown_at = 0;
  std::optional<double> ticks_to_go{};

  [[nodiscard]] glm::vec3 above(float height) const {
    return {ground.at.x, ground.at.y, base + height};
  }
};

struct VisibleSet {
  // It keeps its memory from one frame to the next.
  void set(const ViewContext& context, const RenderModels& render_models, const Camera& from);

  // What the cursor covers on the player's floor, or null.
  [[nodiscard]] const Mirrored* under(glm::vec2 cursor, const ViewContext& context) const;
  // From above, walls are too low to hide anything.
  [[nodiscard]] bool in_plain_view(const Seen& thing, const ViewContext& context) const;

  Camera camera{{}, {1, 1}};
  Ground own{};
  std::vector<const Mirrored*> all{};
  std::vector<Seen> seen{};
  std::vector<Seen> charted{};  // All on the player's floor that have a glyph, on screen or not.
};

// Centred on the player at the height of its hands, so that a barrel points at the cursor.
Camera camera_above(const ViewContext& context, glm::ivec2 window);
Camera camera_in_head(const ViewContext& context, const RenderModels& render_models,
                      float pitch_degrees, glm::ivec2 window);

}  // namespace patina

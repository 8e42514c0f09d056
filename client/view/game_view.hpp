// The whole picture of a game in progress: the scene, its labels and the HUD.
#pragma once

#include <span>

#include "client/view/hud/debug_overlay.hpp"
#include "client/view/hud/hud.hpp"
#include "client/view/scene/scene.hpp"

namespace patina {

// How the player chooses to look at the game.
struct ViewOptions {
  bool first_person = false;
  float pitch_degrees = 0;
  std::optional<glm::vec2> cursor{};
  bool has_windows = false;  // They take the place of most of the HUD.
  std::span<const Hint> hints{};
  std::string_view interact_key = "E";  // Empty for one who cannot.
  std::string_view inventory_key{};
  const Scores* scores = nullptr;
  const DebugOverlay* debug_overlay = nullptr;
};

class GameView {
 public:
  // An item on the ground is explained once the cursor has rested on it so long, as it also aims.
  static constexpr double dwell_seconds = 0.3;
  // One that has come into the hands is explained for so long.
  static constexpr double introduction_seconds = 3;

  // Every ViewContext given to it later has this catalog. All three outlive this, and the loader
  // has followed the catalog.
  explicit GameView(const Catalog& catalog, const Assets* assets = nullptr,
                    ModelLoader* model_loader = nullptr);

  // `cues` are those since the last frame.
  void draw(const ViewContext& context, std::span<const Cue> cues, const ViewOptions& view_options,
            Frame& frame);
  [[nodiscard]] const RenderModels& render_models() const { return scene_.render_models(); }

  // Right after `draw`: the items on the ground whose middle was in the window.
  [[nodiscard]] std::size_t items_in_view() const;

 private:
  // For how long something has been the same entity.
  class DwellTimer {
   public:
    double seconds_with(const Mirrored* entity, double now);

   private:
    EntityId id_{};
    double since_ = 0;
  };

  void draw_hud(const ViewContext& context, const ViewOptions& view_options, Frame& frame) const;
  [[nodiscard]] const Mirrored* pointed_at(const ViewContext& context, glm::vec2 cursor,
                                           glm::ivec2 window) const;
  void explain_item(const ViewContext& context, const Mirrored* pointed, glm::vec2 cursor,
                    Frame& frame);

  const Assets* assets_;
  ModelLoader* model_loader_;
  Scene scene_;
  VisibleSet visible_;
  DwellTimer pointing_;
  DwellTimer holding_;
};

}  // namespace patina

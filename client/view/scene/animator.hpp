// Chooses and blends each entity's clips, from its state, its movement and its cues.
#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "client/view/scene/visible_set.hpp"

namespace patina {

class Animator {
 public:
  static constexpr float fade_seconds = 0.15F;
  static constexpr std::size_t max_bodies = 64;
  // After its clip has ended. It sinks for the last of them.
  static constexpr double body_seconds = 5;

  // Once a frame, with the cues since the last. It forgets what was not asked for since then.
  void advance(const ViewContext& context, std::span<const Cue> cues);
  // Once a frame for each. Valid until the next call.
  Posture& posture_of(const Seen& thing, const ViewContext& context);
  // Those that have died and are gone.
  void draw_bodies(const ViewContext& context, const VisibleSet& visible,
                   const RenderModels& render_models, Solids& solids);

 private:
  struct Track {
    float weight = 0;
    float share = 0;
  };

  // A clip that a cue plays once.
  struct Gesture {
    Key cue{};
    std::string_view role{};  // Empty for the cue's own.
    double start = 0;
  };

  struct State {
    bool is_new = true;
    bool was_drawn = true;
    double seconds = 0;
    Vec2 at{};
    Vec2 velocity{};
    float steps = 0;
    float hip_radians = 0;
    const Rig* rig = nullptr;
    std::vector<Track> tracks{};  // For each of its clips.
    Track stance{};
    std::string_view stance_role{};
    std::vector<Gesture> gestures{};  // Oldest first.
  };

  // One frame's walk.
  struct Gait {
    float seconds = 0;
    float pace = 0;  // 1 at its type's speed. Below 0 it walks backward.
  };

  struct Body {
    TypeId type{};
    Ground place{};
    double start = 0;
  };

  Gait follow_walk(const Seen& thing, double now, State& state);
  void add_base_layers(const Seen& thing, const ViewContext& context, Gait gait, State& state);
  void add_stance(const Seen& thing, const ViewContext& context, Gait gait, State& state);
  void add_gestures(double now, Gait gait, State& state);

  std::unordered_map<EntityId, State> states_;
  std::vector<Body> bodies_;
  Posture posture_;
};

}  // namespace patina

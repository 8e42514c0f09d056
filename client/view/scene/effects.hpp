// Plays what the catalog says a cue looks and sounds like: flashes, tracers, puffs and animations.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "client/view/models/render_model.hpp"
#include "client/view/view_context.hpp"

namespace patina {

class Effects {
 public:
  static constexpr double flash_seconds = 0.07;
  // Beyond this many at once, the oldest end early.
  static constexpr std::size_t max_playing = 1024;

  // Call once a frame with the cues since the last. However slow frames are, each is seen in one.
  // `heading` is the way that is up the screen.
  void advance(const ViewContext& context, Vec2 heading, std::span<const Cue> cues,
               std::vector<Noise>& noises);

  [[nodiscard]] bool flashing(EntityId source, double seconds) const;
  // Quick to ask. If not, `animated` is at rest.
  [[nodiscard]] bool may_move(EntityId source) const {
    return std::ranges::binary_search(moving_, source);
  }
  // How the source's hands, or without hands its body, have moved from their rest.
  [[nodiscard]] glm::mat4 animated(EntityId source, double seconds) const;
  // The tracers, puffs and lights.
  void draw(const ViewContext& context, Frame& frame) const;

 private:
  struct Streak {
    Vec2 direction{};
    float length = 0;
  };

  struct Playing {
    const Effect* effect = nullptr;
    EntityId source{};
    Ground place{};
    double start = 0;
    double end = 0;
    std::vector<Streak> streaks{};
    float height = 0;
  };

  static void aim_tracers(const ViewContext& context, const TypeLook& item, Playing& playing);

  std::vector<Playing> playing_;  // Oldest first.
  std::vector<EntityId> moving_;  // Rising.
};

}  // namespace patina

// The mood of the player's place, and the lights around it.
#pragma once

#include <optional>

#include "client/view/scene/visible_set.hpp"

namespace patina {

// Beyond this many, the farthest are left out.
inline constexpr std::size_t max_lights = 128;

// That of the place's zone, or else of its floor. Null if it has none.
const Mood* mood_at(const Catalog& catalog, const Ground& place);

// Whether it stands between two walls, as a door does.
bool fills_a_gap(const TileMap& map, const Ground& ground);

// Whether a frame is bright enough there to make something out.
bool is_lit(const Frame& frame, const TileMap& map, const Ground& place);

class Lighting {
 public:
  // Once all that has a light is in the frame. One who walks into another mood fades into it.
  void apply(const ViewContext& context, const VisibleSet& visible, Frame& frame);

 private:
  struct Shown {
    Atmosphere atmosphere{};
    glm::vec3 sky{};
    PlacedLight own_light{};
    int floor = 0;
    double seconds = 0;
  };

  std::optional<Shown> shown_;
};

}  // namespace patina

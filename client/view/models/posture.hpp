// How one entity stands in one frame, whichever models show it.
#pragma once

#include <string_view>
#include <vector>

#include <glm/mat4x4.hpp>

namespace patina {

struct Posture {
  struct Layer {
    std::string_view role{};  // Of a clip.
    float share = 0;          // Of its length.
    float weight = 1;         // Over all the layers before it.
    bool is_upper_body = false;
  };

  struct Joint {
    std::string_view role{};
    glm::mat4 place{1};  // In the world.
  };

  std::vector<Layer> layers{};
  float hip_radians = 0;  // Toward the way that it walks, from the way that it faces.
  float stride = 0;       // From -1 to 1.
  glm::vec2 stride_heading{1, 0};
  std::vector<Joint> joints{};  // Drawing adds these.

  // Null if no model that was drawn has one for that role.
  [[nodiscard]] const glm::mat4* joint(std::string_view role) const {
    for (const Joint& named : joints) {
      if (named.role == role) return &named.place;
    }
    return nullptr;
  }
};

}  // namespace patina

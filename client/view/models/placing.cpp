#include "client/view/models/placing.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace patina {

glm::mat4 placed(glm::vec3 at, float radians) {
  const float cosine = std::cos(radians);
  const float sine = std::sin(radians);
  return {{cosine, sine, 0, 0}, {-sine, cosine, 0, 0}, {0, 0, 1, 0}, {at, 1}};
}

glm::mat4 posed(glm::vec3 offset, glm::vec3 turn) {
  const glm::mat4 pose =
      glm::rotate(placed(offset, glm::radians(turn.z)), glm::radians(turn.y), {0, 1, 0});
  return glm::rotate(pose, glm::radians(turn.x), {1, 0, 0});
}

glm::mat4 stretched(glm::vec3 centre, glm::vec3 size) {
  return {{size.x, 0, 0, 0}, {0, size.y, 0, 0}, {0, 0, size.z, 0}, {centre, 1}};
}

}  // namespace patina

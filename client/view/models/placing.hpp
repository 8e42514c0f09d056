// The transforms that put a model in its place.
#pragma once

#include <glm/mat4x4.hpp>

namespace patina {

// Turns about z, then moves.
glm::mat4 placed(glm::vec3 at, float radians = 0);
// Turns by degrees about x, then y, then z, and then moves.
glm::mat4 posed(glm::vec3 offset, glm::vec3 turn);
// Gives a unit shape its size, then moves it.
glm::mat4 stretched(glm::vec3 centre, glm::vec3 size);

}  // namespace patina

// A model's moving parts, and the clips that move them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>

namespace patina {

// From glTF's axes, with +y up and +z forward, to the game's.
inline const glm::mat4 from_gltf{{0, 1, 0, 0}, {0, 0, 1, 0}, {1, 0, 0, 0}, {0, 0, 0, 1}};

struct NodeTransform {
  glm::vec3 translation{};
  glm::quat rotation{1, 0, 0, 0};
  glm::vec3 scale{1};

  [[nodiscard]] glm::mat4 matrix() const;
};

NodeTransform blended(const NodeTransform& from, const NodeTransform& to, float share);

struct Skeleton {
  struct Node {
    std::optional<std::size_t> parent{};  // It comes earlier.
    std::optional<glm::mat4> fixed{};     // In place of a transform that clips can change.
  };

  // What vertices are bound to.
  struct Joint {
    std::optional<std::size_t> node{};  // None for the model's origin.
    glm::mat4 inverse_bind{1};
  };

  std::vector<Node> nodes{};
  std::vector<NodeTransform> rest{};  // For each node.
  std::vector<Joint> joints{};

  // Where each node is in a pose, which has a transform for each. `root` is where the model is.
  void place_nodes(std::span<const NodeTransform> pose, const glm::mat4& root,
                   std::vector<glm::mat4>& places) const;
  // Adds what each joint does to its vertices.
  void append_joints(std::span<const glm::mat4> places, const glm::mat4& root,
                     std::vector<glm::mat4>& matrices) const;
};

struct Clip {
  struct Channel {
    enum class Path : std::uint8_t { translation, rotation, scale };
    enum class Curve : std::uint8_t { step, linear, cubic };

    std::size_t node = 0;
    Path path{};
    Curve curve{};
    std::vector<float> times{};  // At least one, and none is earlier than the one before.
    // One for each time. A cubic curve has three: the tangent before, the value and the one after.
    std::vector<glm::vec4> values{};
  };

  float start = 0;  // The time of its first key.
  float seconds = 0;
  std::vector<Channel> channels{};

  // Changes only what it has channels for.
  void sample(float since_start, std::span<NodeTransform> pose) const;
};

}  // namespace patina

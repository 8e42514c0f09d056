// Shader programs, and meshes that are drawn many times in one call.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <vector>

#include <glm/mat4x4.hpp>

#include "client/view/models/mesh.hpp"
#include "common/result.hpp"

namespace patina {

struct Lens {
  glm::mat4 to_clip{1};
  glm::vec3 sky{};
  float haze_metres = 0;  // 0 for none.
};

class Program {
 public:
  // GLSL 3.30 without its version line. The vertex shader is given `uniform mat4 to_clip`, and
  // `float haze_at(vec4 clip)`, the share of `uniform vec3 sky` that hides a point.
  static Result<Program> compile(const char* vertex, const char* fragment);

  void use(const Lens& lens) const;
  // Of the program in use.
  void set(const char* uniform, glm::vec3 value) const;

 private:
  unsigned id_ = 0;
};

// One member of an instance: floats, or bytes that the shader reads as 0 to 1.
struct Attribute {
  enum class Kind : std::uint8_t { floats, bytes };

  Kind kind{};
  int count = 0;
  std::size_t offset = 0;
};

// The shader has a vertex's position and normal at locations 0 and 1, its texel at 8, and the
// attributes from 2.
class Batch {
 public:
  Batch(const Mesh& mesh, std::size_t instance_bytes, std::initializer_list<Attribute> attributes);

  template <class Instance>
  void load(const std::vector<Instance>& instances) {
    load(instances.data(), instances.size(), sizeof(Instance));
  }
  // What was last loaded. Gives the number of draw calls, which is none for an empty list.
  [[nodiscard]] int draw() const;

  // It cannot be drawn after this.
  void release() const;

 private:
  void load(const void* instances, std::size_t count, std::size_t instance_bytes);

  unsigned layout_ = 0;
  std::array<unsigned, 2> mesh_{};
  unsigned instances_ = 0;
  int corners_ = 0;
  int count_ = 0;
};

}  // namespace patina

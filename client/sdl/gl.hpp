// Shader programs, and meshes that are drawn many times in one call.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <vector>

#include <glm/mat4x4.hpp>

#include "client/view/frame.hpp"
#include "common/result.hpp"

namespace patina {

struct Lens {
  glm::mat4 to_clip{1};
  glm::vec3 sky{};
  float haze_metres = 0;  // 0 for none.
  Atmosphere atmosphere{};
  // Where the light map lies.
  std::optional<glm::vec2> light_origin{};
};

// Of the samplers that have these names in any program. All others use the first.
enum class TextureUnit : std::uint8_t { picture, emission_picture, joints, light_map };

void bind_texture(TextureUnit unit, unsigned texture);
// With no mipmaps, and clamped. It is left bound, in the first unit.
unsigned make_texture(bool is_smooth);

class Program {
 public:
  // GLSL that is both 3.30 and ES 3.00, without its version line. Each is given the prelude of its
  // kind, from shaders.hpp.
  static Result<Program> compile(const char* vertex, const char* fragment);

  void use(const Lens& lens) const;
  // Of the program in use.
  void set(const char* uniform, glm::vec3 value) const;
  void set(const char* uniform, glm::vec4 value) const;

 private:
  unsigned id_ = 0;
};

// One member of an instance: floats, or whole numbers that the shader reads as they are or as 0
// to 1.
struct Attribute {
  enum class Kind : std::uint8_t { floats, bytes, shorts, whole_shorts };

  Kind kind{};
  int count = 0;
  std::size_t offset = 0;
};

// The shader has a vertex's position and normal at locations 0 and 1, the attributes from 2, and
// the rest of a vertex from 9.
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
  Topology topology_;
  int corners_ = 0;
  int count_ = 0;
};

}  // namespace patina

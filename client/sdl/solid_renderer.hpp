// Draws Solids: the shapes with a call each, and surfaces with their materials and joints.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <vector>

#include "client/sdl/gl.hpp"

namespace patina {

class SolidRenderer {
 public:
  struct Programs {
    Program solid;
    Program surface;
    Program shadow;
  };

  explicit SolidRenderer(Programs programs);

  void load(const Solids& solids, const Lens& lens);
  // These two draw what was loaded, and give the number of draw calls.
  int draw(const Lens& lens);
  int draw_shadows(const Lens& lens);
  // Of the meshes and pictures that nothing else holds any more.
  void release_unused();

 private:
  struct Loaded {
    const Surface* surface = nullptr;
    const Batch* batch = nullptr;
    float depth = 0;  // If it blends, that of its farthest instance.
  };

  void load_joints(const std::vector<glm::mat4>& joints);
  void bind(TextureUnit unit, const Texture& texture);
  int draw(const Loaded& loaded);

  Programs programs_;
  std::vector<Batch> shapes_;
  std::map<std::shared_ptr<const Surface>, Batch> meshes_;
  std::map<std::shared_ptr<const Picture>, unsigned> textures_;
  std::map<std::array<int, 3>, unsigned> samplers_;
  std::shared_ptr<const Picture> white_;
  unsigned joints_;
  std::vector<Loaded> opaque_;
  std::vector<Loaded> blending_;  // The farthest first.
};

}  // namespace patina

// What the parts of the glTF importer share. Every error goes after "the file ".
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <glm/mat3x2.hpp>
#include <tiny_gltf.h>

#include "common/models/model_file.hpp"

namespace patina::gltf {

using File = tinygltf::Model;

template <class Element>
const Element* element(const std::vector<Element>& list, int index) {
  return index >= 0 && index < std::ssize(list) ? &list[static_cast<std::size_t>(index)] : nullptr;
}

// Anything that is too large to draw, or not a number, becomes 0.
inline float usable(double number) {
  return std::abs(number) <= 1e9 ? static_cast<float>(number) : 0;
}

// An image's bytes stay encoded, as most of them are never needed.
Result<std::shared_ptr<const File>> parse(std::string_view bytes, const FindNeighbour& find);

Result<std::string_view> bytes_of_view(const File& file, int view);

// Reads elements where they lie, so that it costs nothing for those that are not asked for.
class Accessor {
 public:
  // It has from `least` to `most` components.
  static Result<Accessor> open(const File& file, int index, std::size_t least, std::size_t most);

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] double component(std::size_t element, std::size_t component) const;
  // Components that it lacks are those of `fallback`.
  [[nodiscard]] glm::vec4 at(std::size_t element, glm::vec4 fallback = {}) const;

 private:
  struct Run {
    std::string_view bytes{};  // Empty if all is zero.
    std::size_t stride = 0;
    int type = 0;

    [[nodiscard]] double read(std::size_t element, std::size_t component) const;
  };

  static Result<Run> run_of(const File& file, int view, std::size_t offset, int type,
                            std::size_t components, std::size_t count);

  Run dense_;
  Run sparse_indices_;
  Run sparse_values_;
  std::size_t count_ = 0;
  std::size_t sparse_count_ = 0;
  std::size_t components_ = 0;
  double divisor_ = 0;  // If it is normalised.
};

// Where a texture's coordinates come from.
struct TexelSource {
  int set = 0;
  glm::mat3x2 transform{1};
};

struct MaterialSource {
  Material material{};
  TexelSource texels{};
  TexelSource emission_texels{};
};

// Reads each material, and each picture, when it is first asked for.
class Materials {
 public:
  Materials(const File& file, const DecodePicture& decode) : file_(file), decode_(decode) {}

  Result<const MaterialSource*> at(int index);

 private:
  Result<Texture> texture(int index);
  Result<MaterialSource> read(const tinygltf::Material& from);

  const File& file_;
  const DecodePicture& decode_;
  std::map<int, MaterialSource> materials_;
  std::map<int, std::shared_ptr<const Picture>> pictures_;
};

struct MeshSource {
  const tinygltf::Primitive& primitive;
  const MaterialSource& material;
  std::span<const double> morph_weights;
  std::size_t skin_joints = 0;  // 0 if its node has no skin.
  std::size_t corners_left = 0;
};

// As it is in the file. Its vertices' joints count within its skin.
Result<Mesh> read_mesh(const File& file, const MeshSource& source);

Result<const tinygltf::Animation*> find_animation(const File& file, const std::string& name);
// `nodes` goes from the file's to the skeleton's. Channels of any others are left out.
Result<Clip> read_clip(const File& file, const tinygltf::Animation& animation,
                       const std::map<int, std::size_t>& nodes, std::size_t& keys_left);

Result<ImportedModel> import_scene(const File& file, const ModelSelection& selection,
                                   const DecodePicture& decode);

}  // namespace patina::gltf

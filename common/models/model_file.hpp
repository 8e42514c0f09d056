// Models from files: glTF, and pictures that lie flat. The server checks a file with the same code
// that clients show it with. Every error goes after "the file ".
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/models/skeleton.hpp"
#include "common/models/surface.hpp"

namespace tinygltf {
class Model;
}

namespace patina {

// What to take from a file, by the names that are in it.
struct ModelSelection {
  std::vector<std::string> only{};  // Nodes, each with all that is below it. None means all.
  std::vector<std::string> hidden{};
  std::vector<std::string> clips{};
  std::vector<std::string> joints{};

  // Of a catalog's model.
  static ModelSelection of(const auto& model) {
    ModelSelection selection{model.only, model.hidden};
    for (const auto& clip : model.clips) selection.clips.push_back(clip.name);
    for (const auto& joint : model.joints) selection.joints.push_back(joint.name);
    return selection;
  }

  friend auto operator<=>(const ModelSelection&, const ModelSelection&) = default;
};

// Without clips, its surfaces are in the game's axes and need no skeleton.
struct ImportedModel {
  static constexpr std::size_t max_corners = 1'500'000;
  static constexpr std::size_t max_primitives = 16'384;
  static constexpr std::size_t max_nodes = 65'536;
  static constexpr std::size_t max_joints = 1024;
  static constexpr std::size_t max_keys = 2'000'000;
  // Of all that a game has, with their pictures.
  static constexpr std::size_t max_total_bytes = std::size_t{1024} * 1024 * 1024;

  std::vector<std::shared_ptr<const Surface>> surfaces{};
  Skeleton skeleton{};
  std::vector<Clip> clips{};               // One for each that was selected.
  std::vector<std::size_t> joint_nodes{};  // The same, in the skeleton's nodes.
  // The box around it at rest.
  glm::vec3 low{};
  glm::vec3 high{};

  // Without its pictures.
  [[nodiscard]] std::size_t bytes() const;
};

// Gives a file by its path from the model's folder, or null. It lasts until `open` returns.
using FindNeighbour = std::function<const std::string*(const std::string& path)>;
// It may give the same picture again for the same bytes.
using DecodePicture = std::function<Result<std::shared_ptr<const Picture>>(std::string_view bytes)>;

class ModelFile {
 public:
  // It never touches the disk.
  static Result<ModelFile> open(std::string_view bytes, const FindNeighbour& find);

  [[nodiscard]] Result<ImportedModel> import(const ModelSelection& selection,
                                             const DecodePicture& decode) const;

 private:
  std::shared_ptr<const tinygltf::Model> gltf_;
  std::string picture_;  // If it is one.
};

}  // namespace patina

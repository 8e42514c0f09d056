// Models from files: glTF, and pictures that lie flat.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "client/core/assets.hpp"
#include "client/view/models/mesh.hpp"

namespace patina {

using LoadedModel = std::vector<std::shared_ptr<const Surface>>;

inline constexpr std::size_t max_loaded_model_corners = 1'500'000;
inline constexpr int max_picture_side = 4096;

// `neighbour` gives a file by its path from this one's folder, or null.
Result<LoadedModel> read_loaded_model(
    const std::string& bytes,
    const std::function<const std::string*(const std::string&)>& neighbour);

// Those of one catalog, each read once.
class ModelLoader {
 public:
  // Both outlive this.
  ModelLoader(const Catalog& catalog, const Assets& assets) : catalog_(catalog), assets_(assets) {}

  // Null while a file that it needs is missing, and if it cannot be read.
  const LoadedModel* find(AssetId id);
  // Why some could not be read, each once.
  std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

 private:
  const Catalog& catalog_;
  const Assets& assets_;
  std::map<AssetId, LoadedModel> read_;  // Empty for one that is faulty.
  std::vector<std::string> warnings_;
};

}  // namespace patina

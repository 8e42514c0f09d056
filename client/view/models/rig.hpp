// A model from a file, with the clips and joints that content has given roles.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "client/view/frame.hpp"
#include "client/view/models/posture.hpp"
#include "common/models/model_file.hpp"

namespace patina {

class Rig {
 public:
  // Both outlive this.
  Rig(const Model& model, const ImportedModel& imported);

  [[nodiscard]] const std::vector<ClipBinding>& clips() const { return model_->clips; }
  [[nodiscard]] std::optional<std::size_t> find_clip(std::string_view role) const;
  // At its own speed. Never 0.
  [[nodiscard]] float seconds_of(std::size_t clip) const;

  // Adds its joints to `solids`, and gives the first. The posture is told where its own are.
  float pose(const glm::mat4& place, Posture& posture, Solids& solids) const;
  // The same for all that have no posture. They stand idle, in step.
  float shared_pose(Solids& solids) const;

 private:
  void blend(const Posture& posture, std::vector<NodeTransform>& pose) const;

  const Model* model_;
  const ImportedModel* imported_;
  std::optional<std::size_t> waist_;
  std::vector<bool> is_upper_;  // For each node. Without a waist, all are.
};

}  // namespace patina

#include "client/view/models/rig.hpp"

#include <algorithm>

#include "client/view/models/placing.hpp"

namespace patina {
namespace {

constexpr float least_seconds = 0.001F;

// In the game's axes, and without its scale, so that an item keeps its size.
glm::mat4 frame_of(const glm::mat4& node) {
  glm::mat4 frame = node * glm::transpose(from_gltf);
  for (int axis = 0; axis < 3; ++axis) frame[axis] /= std::max(glm::length(frame[axis]), 1e-12F);
  if (glm::determinant(glm::mat3(frame)) < 0) frame[1] = -frame[1];
  return frame;
}

}  // namespace

Rig::Rig(const Model& model, const ImportedModel& imported) : model_(&model), imported_(&imported) {
  for (std::size_t joint = 0; joint < model.joints.size(); ++joint) {
    if (model.joints[joint].role == rig_roles::upper_body) waist_ = imported.joint_nodes[joint];
  }
  for (const auto& [parent, fixed] : imported.skeleton.nodes)
    is_upper_.push_back(!waist_ || is_upper_.size() == *waist_ || (parent && is_upper_[*parent]));
}

std::optional<std::size_t> Rig::find_clip(std::string_view role) const {
  const auto found = std::ranges::find(clips(), role, &ClipBinding::role);
  if (found == clips().end()) return std::nullopt;
  return static_cast<std::size_t>(found - clips().begin());
}

float Rig::seconds_of(std::size_t clip) const {
  return std::max(imported_->clips[clip].seconds / clips()[clip].speed, least_seconds);
}

void Rig::blend(const Posture& posture, std::vector<NodeTransform>& pose) const {
  thread_local std::vector<NodeTransform> layer_pose;
  pose = imported_->skeleton.rest;
  for (const auto& [role, share, weight, is_upper_body] : posture.layers) {
    const auto number = find_clip(role);
    if (!number || weight <= 0) continue;
    const Clip& clip = imported_->clips[*number];
    layer_pose = imported_->skeleton.rest;
    clip.sample(share * clip.seconds, layer_pose);
    for (std::size_t node = 0; node < pose.size(); ++node) {
      if (is_upper_body && !is_upper_[node]) continue;
      pose[node] = weight >= 1 ? layer_pose[node] : blended(pose[node], layer_pose[node], weight);
    }
  }
}

float Rig::pose(const glm::mat4& place, Posture& posture, Solids& solids) const {
  thread_local std::vector<NodeTransform> transforms;
  thread_local std::vector<glm::mat4> places;
  blend(posture, transforms);
  const bool twists = waist_ && posture.hip_radians != 0;
  const glm::mat4 root = twists ? placed({}, posture.hip_radians) * from_gltf : from_gltf;
  imported_->skeleton.place_nodes(transforms, root, places);
  if (twists) {
    const glm::vec3 pivot = places[*waist_][3];
    const glm::mat4 back = placed(pivot, -posture.hip_radians) * placed(-pivot);
    for (std::size_t node = *waist_; node < places.size(); ++node) {
      if (is_upper_[node]) places[node] = back * places[node];
    }
  }
  for (std::size_t number = 0; number < model_->joints.size(); ++number) {
    const JointBinding& joint = model_->joints[number];
    posture.joints.push_back({joint.role, frame_of(place * places[imported_->joint_nodes[number]]) *
                                              posed(to_glm(joint.offset), to_glm(joint.turn))});
  }
  const auto first = static_cast<float>(solids.joints.size());
  if (!clips().empty()) imported_->skeleton.append_joints(places, root, solids.joints);
  return first;
}

float Rig::shared_pose(Solids& solids) const {
  const auto [entry, is_new] = solids.shared_poses.try_emplace(this);
  if (!is_new) return entry->second;
  Posture posture;
  if (const auto idle = find_clip(rig_roles::idle)) {
    posture.layers.push_back(
        {rig_roles::idle, static_cast<float>(std::fmod(solids.seconds / seconds_of(*idle), 1))});
  }
  return entry->second = pose(placed({}), posture, solids);
}

}  // namespace patina

#include "common/models/skeleton.hpp"

#include <algorithm>

namespace patina {
namespace {

using Channel = Clip::Channel;

glm::quat rotation_of(glm::vec4 value) { return {value.w, value.x, value.y, value.z}; }

glm::vec4 value_at(const Channel& channel, float time) {
  const bool is_cubic = channel.curve == Channel::Curve::cubic;
  const auto value = [&](std::size_t key) { return channel.values[is_cubic ? 3 * key + 1 : key]; };
  const auto next = static_cast<std::size_t>(std::ranges::upper_bound(channel.times, time) -
                                             channel.times.begin());
  if (next == 0) return value(0);
  if (next == channel.times.size() || channel.curve == Channel::Curve::step) return value(next - 1);

  const float span = channel.times[next] - channel.times[next - 1];
  const float share = (time - channel.times[next - 1]) / span;
  if (is_cubic) {
    const float eased = share * share * (3 - 2 * share);
    const float rest = 1 - share;
    return glm::mix(value(next - 1), value(next), eased) +
           span * share * rest *
               (rest * channel.values[3 * next - 1] - share * channel.values[3 * next]);
  }
  if (channel.path != Channel::Path::rotation) return glm::mix(value(next - 1), value(next), share);
  const glm::quat turn = glm::slerp(rotation_of(value(next - 1)), rotation_of(value(next)), share);
  return {turn.x, turn.y, turn.z, turn.w};
}

}  // namespace

glm::mat4 NodeTransform::matrix() const {
  const glm::mat3 axes = glm::mat3_cast(rotation);
  return {{axes[0] * scale.x, 0}, {axes[1] * scale.y, 0}, {axes[2] * scale.z, 0}, {translation, 1}};
}

NodeTransform blended(const NodeTransform& from, const NodeTransform& to, float share) {
  const float toward = glm::dot(from.rotation, to.rotation) < 0 ? -share : share;
  return {glm::mix(from.translation, to.translation, share),
          glm::normalize(from.rotation * (1 - share) + to.rotation * toward),
          glm::mix(from.scale, to.scale, share)};
}

void Skeleton::place_nodes(std::span<const NodeTransform> pose, const glm::mat4& root,
                           std::vector<glm::mat4>& places) const {
  places.resize(nodes.size());
  for (std::size_t number = 0; number < nodes.size(); ++number) {
    const auto& [parent, fixed] = nodes[number];
    places[number] = (parent ? places[*parent] : root) * (fixed ? *fixed : pose[number].matrix());
  }
}

void Skeleton::append_joints(std::span<const glm::mat4> places, const glm::mat4& root,
                             std::vector<glm::mat4>& matrices) const {
  for (const auto& [node, inverse_bind] : joints)
    matrices.push_back((node ? places[*node] : root) * inverse_bind);
}

void Clip::sample(float since_start, std::span<NodeTransform> pose) const {
  for (const Channel& channel : channels) {
    const glm::vec4 value = value_at(channel, start + since_start);
    NodeTransform& transform = pose[channel.node];
    if (channel.path == Channel::Path::translation) transform.translation = value;
    if (channel.path == Channel::Path::rotation)
      transform.rotation = glm::normalize(rotation_of(value));
    if (channel.path == Channel::Path::scale) transform.scale = value;
  }
}

}  // namespace patina

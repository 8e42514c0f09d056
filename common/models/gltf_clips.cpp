#include <algorithm>
#include <limits>

#include <fmt/ranges.h>

#include "common/models/gltf.hpp"
#include "common/text.hpp"

namespace patina::gltf {
namespace {

using Channel = Clip::Channel;

constexpr std::size_t max_names_shown = 12;

// Shape keys' weights have none.
std::optional<Channel::Path> path_named(const std::string& name) {
  if (name == "translation") return Channel::Path::translation;
  if (name == "rotation") return Channel::Path::rotation;
  return name == "scale" ? std::optional(Channel::Path::scale) : std::nullopt;
}

Result<> read_keys(const File& file, const tinygltf::AnimationSampler& sampler, Channel& channel,
                   std::size_t& keys_left) {
  channel.curve = sampler.interpolation == "STEP" ? Channel::Curve::step : Channel::Curve::linear;
  if (sampler.interpolation == "CUBICSPLINE") channel.curve = Channel::Curve::cubic;
  const std::size_t components = channel.path == Channel::Path::rotation ? 4 : 3;
  const auto times = Accessor::open(file, sampler.input, 1, 1);
  PATINA_TRY(times);
  const auto values = Accessor::open(file, sampler.output, components, components);
  PATINA_TRY(values);
  if (std::max(times->size(), values->size()) > keys_left)
    return fail("has over {} keys in the clips that are named", ImportedModel::max_keys);
  keys_left -= values->size();
  for (std::size_t key = 0; key < times->size(); ++key) channel.times.push_back(times->at(key).x);
  for (std::size_t key = 0; key < values->size(); ++key) channel.values.push_back(values->at(key));
  if (values->size() != times->size() * (channel.curve == Channel::Curve::cubic ? 3 : 1) ||
      !std::ranges::is_sorted(channel.times)) {
    return fail("has a clip whose keys are out of order, or do not match their values");
  }
  return {};
}

// Exporters write keys for all that stands still, too.
void shorten_if_constant(Channel& channel) {
  if (channel.curve == Channel::Curve::cubic ||
      std::ranges::adjacent_find(channel.values, std::not_equal_to{}) != channel.values.end()) {
    return;
  }
  channel.times = {channel.times.front()};
  channel.values = {channel.values.front()};
}

}  // namespace

Result<const tinygltf::Animation*> find_animation(const File& file, const std::string& name) {
  std::vector<std::string> names;
  for (const tinygltf::Animation& animation : file.animations) {
    // One without a name goes by its number.
    const std::string own = animation.name.empty() ? std::to_string(names.size()) : animation.name;
    if (own == name) return &animation;
    names.push_back(printable(truncated(own, max_name_bytes)));
  }
  if (names.empty()) return fail("has no clips: export it with its animations");
  const std::string hint = names.size() > max_names_shown
                               ? did_you_mean(name, names)
                               : fmt::format(": it has '{}'", fmt::join(names, "', '"));
  return fail("has no clip '{}'{}", printable(name), hint);
}

Result<Clip> read_clip(const File& file, const tinygltf::Animation& animation,
                       const std::map<int, std::size_t>& nodes, std::size_t& keys_left) {
  const auto moves = [](const auto& channel) {
    return path_named(channel.target_path).has_value();
  };
  if (std::ranges::none_of(animation.channels, moves)) {
    return fail("has a clip, '{}', that moves no bone or object: shape keys are not animated",
                printable(animation.name));
  }
  Clip clip{.start = std::numeric_limits<float>::max()};
  float end = std::numeric_limits<float>::lowest();
  for (const tinygltf::AnimationChannel& from : animation.channels) {
    const auto* sampler = element(animation.samplers, from.sampler);
    const auto path = path_named(from.target_path);
    if (!path || sampler == nullptr || !nodes.contains(from.target_node)) continue;
    if (clip.channels.size() == 3 * nodes.size()) return fail("has a clip that moves a node twice");
    Channel& channel = clip.channels.emplace_back(Channel{nodes.at(from.target_node), *path});
    PATINA_TRY(read_keys(file, *sampler, channel, keys_left));
    clip.start = std::min(clip.start, channel.times.front());
    end = std::max(end, channel.times.back());
    shorten_if_constant(channel);
  }
  if (clip.channels.empty()) return Clip{};
  clip.seconds = end - clip.start;
  return clip;
}

}  // namespace patina::gltf

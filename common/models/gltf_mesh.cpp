#include <algorithm>
#include <array>
#include <numeric>
#include <unordered_map>

#include <glm/gtc/color_space.hpp>

#include "common/models/gltf.hpp"

namespace patina::gltf {
namespace {

constexpr std::size_t max_morphs = 64;
constexpr int max_joint_sets = 4;

using Attributes = std::map<std::string, int>;
using Optional = std::optional<Accessor>;

Topology topology_of(int mode) {
  if (mode == TINYGLTF_MODE_POINTS) return Topology::points;
  return mode >= TINYGLTF_MODE_LINE && mode <= TINYGLTF_MODE_LINE_STRIP ? Topology::lines
                                                                        : Topology::triangles;
}

// For each corner of a plain list, its place in a strip, a fan or a loop of so many.
std::vector<std::size_t> unrolled(int mode, std::size_t count) {
  std::vector<std::size_t> places;
  if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
    for (std::size_t at = 0; at + 2 < count; ++at)
      places.insert(places.end(), {at, at + 1 + at % 2, at + 2 - at % 2});
  } else if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
    for (std::size_t at = 0; at + 2 < count; ++at) places.insert(places.end(), {at + 1, at + 2, 0});
  } else if (mode == TINYGLTF_MODE_LINE_STRIP || mode == TINYGLTF_MODE_LINE_LOOP) {
    for (std::size_t at = mode == TINYGLTF_MODE_LINE_LOOP ? 0 : 1; at < count; ++at)
      places.insert(places.end(), {(at + count - 1) % count, at});
  } else {
    const std::size_t each = 3 - static_cast<std::size_t>(topology_of(mode));
    places.resize(count / each * each);
    std::iota(places.begin(), places.end(), 0);
  }
  return places;
}

class VertexReader {
 public:
  VertexReader(const File& file, const MeshSource& source, const Accessor& positions)
      : file_(file), source_(source), positions_(positions) {
    const Attributes& own = source.primitive.attributes;
    normals_ = open(own, "NORMAL", 3, 3);
    colors_ = open(own, "COLOR_0", 3, 4);
    texels_ = open(own, fmt::format("TEXCOORD_{}", source.material.texels.set), 2, 2);
    emission_texels_ =
        open(own, fmt::format("TEXCOORD_{}", source.material.emission_texels.set), 2, 2);
    for (int set = 0; source.skin_joints > 0 && set < max_joint_sets; ++set) {
      const Optional joints = open(own, fmt::format("JOINTS_{}", set), 4, 4);
      const Optional weights = open(own, fmt::format("WEIGHTS_{}", set), 4, 4);
      if (joints && weights) influences_.push_back({*joints, *weights});
    }
    const auto& targets = source.primitive.targets;
    for (std::size_t at = 0; at < std::min(targets.size(), source.morph_weights.size()); ++at) {
      if (source.morph_weights[at] == 0) continue;
      morphs_.push_back({usable(source.morph_weights[at]), open(targets[at], "POSITION", 3, 3),
                         open(targets[at], "NORMAL", 3, 3)});
    }
    if (morphs_.size() > max_morphs) outcome_ = fail("mixes over {} shape keys", max_morphs);
  }

  [[nodiscard]] const Result<>& outcome() const { return outcome_; }
  [[nodiscard]] bool has_normals() const { return normals_.has_value(); }

  Vertex read(std::size_t at) {
    Vertex vertex{positions_.at(at), value(normals_, at),
                  texel(texels_, source_.material.texels, at),
                  texel(emission_texels_, source_.material.emission_texels, at)};
    for (const auto& [weight, positions, normals] : morphs_) {
      vertex.position += weight * value(positions, at);
      vertex.normal += weight * value(normals, at);
    }
    if (colors_) {
      const glm::vec4 linear = glm::clamp(colors_->at(at, glm::vec4(1)), 0.F, 1.F);
      vertex.color = glm::round(glm::convertLinearToSRGB(linear) * 255.F);
    }
    bind(at, vertex);
    return vertex;
  }

 private:
  struct Morph {
    float weight = 0;
    Optional positions;
    Optional normals;
  };

  struct Influences {
    Accessor joints;
    Accessor weights;
  };

  Optional open(const Attributes& attributes, const std::string& name, std::size_t least,
                std::size_t most) {
    const auto found = attributes.find(name);
    if (found == attributes.end()) return std::nullopt;
    const auto accessor = Accessor::open(file_, found->second, least, most);
    if (accessor && accessor->size() >= positions_.size()) return *accessor;
    outcome_ = accessor ? fail("has a mesh with fewer of {} than vertices", name)
                        : tl::unexpected(accessor.error());
    return std::nullopt;
  }

  static glm::vec3 value(const Optional& accessor, std::size_t at) {
    return accessor ? accessor->at(at) : glm::vec4{};
  }

  static glm::vec2 texel(const Optional& accessor, const TexelSource& source, std::size_t at) {
    return source.transform * glm::vec3(glm::vec2(value(accessor, at)), 1);
  }

  // To the four joints that weigh most.
  void bind(std::size_t at, Vertex& vertex) {
    if (influences_.empty()) return;
    std::array<std::pair<float, float>, std::size_t{4} * max_joint_sets> all{};
    auto* next = all.data();
    for (const auto& [joints, weights] : influences_) {
      const glm::vec4 which = joints.at(at);
      const glm::vec4 shares = weights.at(at);
      for (int part = 0; part < 4; ++part) *next++ = {std::max(shares[part], 0.F), which[part]};
    }
    std::partial_sort(all.data(), all.data() + 4, next, std::greater{});
    const float sum = all[0].first + all[1].first + all[2].first + all[3].first;
    for (int part = 0; part < 4 && sum > 0; ++part) {
      const auto [weight, joint] = all[static_cast<std::size_t>(part)];
      if (weight == 0) break;
      if (joint < 0 || joint >= static_cast<float>(source_.skin_joints)) {
        outcome_ = fail("has a vertex on a joint that its skin lacks");
        return;
      }
      vertex.joints[part] = static_cast<std::uint16_t>(joint);
      vertex.weights[part] =
          static_cast<std::uint16_t>(std::lround(weight / sum * Vertex::full_weight));
    }
  }

  const File& file_;
  const MeshSource& source_;
  const Accessor& positions_;
  Optional normals_;
  Optional colors_;
  Optional texels_;
  Optional emission_texels_;
  std::vector<Influences> influences_;
  std::vector<Morph> morphs_;
  Result<> outcome_;
};

// No vertex is shared between its triangles.
void shade_flat(Mesh& mesh) {
  for (std::size_t first = 0; first < mesh.vertices.size(); first += 3) {
    const std::span corners(&mesh.vertices[first], 3);
    const glm::vec3 normal = glm::cross(corners[1].position - corners[0].position,
                                        corners[2].position - corners[0].position);
    for (Vertex& corner : corners) corner.normal = normal;
  }
}

}  // namespace

Result<Mesh> read_mesh(const File& file, const MeshSource& source) {
  const tinygltf::Primitive& primitive = source.primitive;
  if (!primitive.attributes.contains("POSITION")) return Mesh{};
  const auto positions = Accessor::open(file, primitive.attributes.at("POSITION"), 3, 3);
  PATINA_TRY(positions);
  const bool is_indexed = primitive.indices >= 0;
  const auto indices = is_indexed ? Accessor::open(file, primitive.indices, 1, 1) : positions;
  PATINA_TRY(indices);
  const auto places = unrolled(primitive.mode, std::min(indices->size(), source.corners_left + 3));
  if (places.size() > source.corners_left)
    return fail("has over {} triangles", ImportedModel::max_corners / 3);
  VertexReader reader(file, source, *positions);
  PATINA_TRY(reader.outcome());

  Mesh mesh{.topology = topology_of(primitive.mode)};
  const bool is_flat = !reader.has_normals() && mesh.topology == Topology::triangles;
  std::unordered_map<std::size_t, std::uint32_t> numbers;
  for (const std::size_t place : places) {
    const double named = is_indexed ? indices->component(place, 0) : static_cast<double>(place);
    if (named < 0 || named >= static_cast<double>(positions->size()))
      return fail("has a triangle with a vertex that is not there");
    const auto at = static_cast<std::size_t>(named);
    const auto next = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.corners.push_back(is_flat ? next : numbers.try_emplace(at, next).first->second);
    if (mesh.corners.back() == next) mesh.vertices.push_back(reader.read(at));
  }
  PATINA_TRY(reader.outcome());
  if (is_flat) shade_flat(mesh);
  return mesh;
}

}  // namespace patina::gltf

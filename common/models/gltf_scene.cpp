#include <algorithm>
#include <limits>
#include <set>

#include <glm/gtc/matrix_inverse.hpp>

#include "common/models/gltf.hpp"
#include "common/text.hpp"

namespace patina::gltf {
namespace {

constexpr int max_node_depth = 256;
constexpr float max_metres = 1e5F;

NodeTransform transform_of(const tinygltf::Node& node) {
  NodeTransform own;
  if (const auto& t = node.translation; t.size() == 3)
    own.translation = {usable(t[0]), usable(t[1]), usable(t[2])};
  if (const auto& q = node.rotation; q.size() == 4)
    own.rotation =
        glm::normalize(glm::quat(usable(q[3]), usable(q[0]), usable(q[1]), usable(q[2])));
  if (const auto& s = node.scale; s.size() == 3)
    own.scale = {usable(s[0]), usable(s[1]), usable(s[2])};
  return own;
}

template <class Number>
glm::mat4 matrix_of(const Number& number) {
  glm::mat4 matrix;
  for (int at = 0; at < 16; ++at)
    matrix[at / 4][at % 4] = usable(number(static_cast<std::size_t>(at)));
  return matrix;
}

std::optional<glm::mat4> fixed_matrix_of(const tinygltf::Node& node) {
  if (node.matrix.size() != 16) return std::nullopt;
  return matrix_of([&](std::size_t at) { return node.matrix[at]; });
}

void move(Vertex& vertex, const glm::mat4& by) {
  vertex.position = by * glm::vec4(vertex.position, 1);
  const glm::vec3 normal = glm::inverseTranspose(glm::mat3(by)) * vertex.normal;
  const float length = glm::length(normal);
  vertex.normal = length > 0 && std::isfinite(length) ? normal / length : glm::vec3(0, 0, 1);
}

glm::mat4 skin_matrix(const Vertex& vertex, std::span<const glm::mat4> joints) {
  glm::mat4 sum(0);
  for (int part = 0; part < 4; ++part)
    sum += joints[vertex.joints[part]] *
           (static_cast<float>(vertex.weights[part]) / Vertex::full_weight);
  return sum;
}

class SceneImporter {
 public:
  SceneImporter(const File& file, const ModelSelection& selection, const DecodePicture& decode)
      : file_(file), selection_(selection), materials_(file, decode) {}

  Result<ImportedModel> import() {
    PATINA_TRY(find_named());
    if (const auto* scene = element(file_.scenes, std::max(file_.defaultScene, 0))) {
      for (const int root : scene->nodes) PATINA_TRY(visit(root, {}, selection_.only.empty(), 0));
    }
    for (const int node : shown_) PATINA_TRY(add_mesh_of(node));
    for (const int node : named_joints_) {
      const auto number = skeleton_node(node);
      PATINA_TRY(number);
      model_.joint_nodes.push_back(*number);
    }
    std::size_t keys_left = ImportedModel::max_keys;
    for (const tinygltf::Animation* animation : animations_) {
      auto clip = read_clip(file_, *animation, skeleton_nodes_, keys_left);
      PATINA_TRY(clip);
      model_.clips.push_back(std::move(*clip));
    }
    PATINA_TRY(finish_surfaces());
    return std::move(model_);
  }

 private:
  // A node of the scene.
  struct Placed {
    std::optional<int> parent{};
    std::optional<int> anchor{};  // The nearest that may move: itself, or one above it.
    glm::mat4 from_anchor{1};
    bool is_mirrored = false;
  };

  Result<> find_nodes(const std::vector<std::string>& wanted, std::set<int>& found) const {
    for (const std::string& name : wanted) {
      bool is_there = false;
      for (int node = 0; node < std::ssize(file_.nodes); ++node) {
        if (element(file_.nodes, node)->name != name) continue;
        is_there = true;
        found.insert(node);
      }
      if (is_there) continue;
      std::vector<std::string> names;
      names.reserve(file_.nodes.size());
      for (const auto& node : file_.nodes)
        names.push_back(printable(truncated(node.name, max_name_bytes)));
      return fail("has no node '{}'{}", printable(name), did_you_mean(name, names));
    }
    return {};
  }

  Result<> find_named() {
    if (file_.nodes.size() > ImportedModel::max_nodes)
      return fail("has over {} nodes", ImportedModel::max_nodes);
    PATINA_TRY(find_nodes(selection_.only, only_));
    PATINA_TRY(find_nodes(selection_.hidden, hidden_));
    for (const std::string& name : selection_.joints) {
      std::set<int> nodes;
      PATINA_TRY(find_nodes({name}, nodes));
      named_joints_.push_back(*nodes.begin());
      moving_.insert(*nodes.begin());
    }
    for (const std::string& name : selection_.clips) {
      const auto animation = find_animation(file_, name);
      PATINA_TRY(animation);
      animations_.push_back(*animation);
      for (const auto& channel : (*animation)->channels) moving_.insert(channel.target_node);
    }
    return {};
  }

  Result<> visit(int index, Placed above, bool is_selected, int depth, bool is_hidden = false) {
    const auto* node = element(file_.nodes, index);
    if (node == nullptr || placed_.contains(index) || depth == max_node_depth)
      return fail("has a node that is missing, in a cycle, or over {} deep", max_node_depth);
    const glm::mat4 own = fixed_matrix_of(*node).value_or(transform_of(*node).matrix());
    const bool moves = moving_.contains(index);
    Placed placed{above.parent, moves ? index : above.anchor,
                  moves ? glm::mat4(1) : above.from_anchor * own,
                  above.is_mirrored != (glm::determinant(glm::mat3(own)) < 0)};
    placed_.emplace(index, placed);
    is_selected = is_selected || only_.contains(index);
    is_hidden = is_hidden || hidden_.contains(index);
    if (is_selected && !is_hidden && node->mesh >= 0) shown_.push_back(index);
    placed.parent = index;
    for (const int child : node->children)
      PATINA_TRY(visit(child, placed, is_selected, depth + 1, is_hidden));
    return {};
  }

  // Adds it if need be, after those above it.
  Result<std::size_t> skeleton_node(int index) {
    if (skeleton_nodes_.contains(index)) return skeleton_nodes_.at(index);
    if (!placed_.contains(index)) return fail("has a joint that is not in its scene");
    Skeleton::Node node{.fixed = fixed_matrix_of(*element(file_.nodes, index))};
    if (const std::optional<int> parent = placed_.at(index).parent) {
      const auto above = skeleton_node(*parent);
      PATINA_TRY(above);
      node.parent = *above;
    }
    Skeleton& skeleton = model_.skeleton;
    if (skeleton.nodes.size() == 2 * ImportedModel::max_joints) return too_many_joints();
    skeleton.nodes.push_back(node);
    skeleton.rest.push_back(transform_of(*element(file_.nodes, index)));
    return skeleton_nodes_[index] = skeleton.nodes.size() - 1;
  }

  static tl::unexpected<std::string> too_many_joints() {
    return fail("has over {} joints and moving parts", ImportedModel::max_joints);
  }

  Result<> add_joint(std::optional<int> node, const glm::mat4& inverse_bind) {
    if (model_.skeleton.joints.size() == ImportedModel::max_joints) return too_many_joints();
    Skeleton::Joint joint{.inverse_bind = inverse_bind};
    if (node) {
      const auto number = skeleton_node(*node);
      PATINA_TRY(number);
      joint.node = *number;
    }
    model_.skeleton.joints.push_back(joint);
    return {};
  }

  // These two give the number of the first joint.
  Result<std::size_t> joints_of(const tinygltf::Skin& skin) {
    const auto [entry, is_new] = first_of_skin_.try_emplace(&skin, model_.skeleton.joints.size());
    if (!is_new) return entry->second;
    std::optional<Accessor> binds;
    if (skin.inverseBindMatrices >= 0) {
      const auto opened = Accessor::open(file_, skin.inverseBindMatrices, 16, 16);
      PATINA_TRY(opened);
      if (opened->size() < skin.joints.size()) return fail("has a skin with too few matrices");
      binds = *opened;
    }
    for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
      const auto number = [&](std::size_t at) { return binds->component(joint, at); };
      PATINA_TRY(add_joint(skin.joints[joint], binds ? matrix_of(number) : glm::mat4(1)));
    }
    return entry->second;
  }

  Result<std::size_t> joint_of(std::optional<int> anchor) {
    const auto [entry, is_new] =
        joint_of_anchor_.try_emplace(anchor, model_.skeleton.joints.size());
    if (is_new) PATINA_TRY(add_joint(anchor, glm::mat4(1)));
    return entry->second;
  }

  Result<> add_mesh_of(int index) {
    const tinygltf::Node& node = *element(file_.nodes, index);
    const auto* mesh = element(file_.meshes, node.mesh);
    if (mesh == nullptr) return fail("has a node whose mesh is missing");
    for (const tinygltf::Primitive& primitive : mesh->primitives) {
      if (++primitives_ > ImportedModel::max_primitives)
        return fail("has over {} parts: join some objects", ImportedModel::max_primitives);
      PATINA_TRY(add(primitive, node.weights.empty() ? mesh->weights : node.weights,
                     element(file_.skins, node.skin), placed_.at(index)));
    }
    return {};
  }

  // A skinned mesh follows its joints alone, and not its node.
  Result<> add(const tinygltf::Primitive& primitive, std::span<const double> morph_weights,
               const tinygltf::Skin* skin, const Placed& placed) {
    const bool is_skinned =
        skin != nullptr && !skin->joints.empty() && primitive.attributes.contains("JOINTS_0");
    const auto source = materials_.at(primitive.material);
    PATINA_TRY(source);
    const auto first_joint = is_skinned ? joints_of(*skin) : joint_of(placed.anchor);
    PATINA_TRY(first_joint);
    auto mesh = read_mesh(file_, {primitive, **source, morph_weights,
                                  is_skinned ? skin->joints.size() : 0, corners_left_});
    PATINA_TRY(mesh);
    if (mesh->corners.empty()) return {};
    corners_left_ -= mesh->corners.size();
    for (Vertex& vertex : mesh->vertices) {
      move(vertex, is_skinned ? glm::mat4(1) : placed.from_anchor);
      vertex.joints += static_cast<std::uint16_t>(*first_joint);
    }
    if (placed.is_mirrored) std::ranges::reverse(mesh->corners);

    Mesh& whole = surface_for(**source, mesh->topology).mesh;
    const auto first = static_cast<std::uint32_t>(whole.vertices.size());
    for (const std::uint32_t corner : mesh->corners) whole.corners.push_back(first + corner);
    whole.vertices.insert(whole.vertices.end(), mesh->vertices.begin(), mesh->vertices.end());
    return {};
  }

  // Parts of one material are drawn at once, unless they blend and so must be sorted.
  Surface& surface_for(const MaterialSource& source, Topology topology) {
    const auto [entry, is_new] = by_material_.try_emplace({&source, topology}, surfaces_.size());
    if (!is_new && source.material.alpha != Material::Alpha::blend) return surfaces_[entry->second];
    Surface& surface = surfaces_.emplace_back(Surface{{.topology = topology}, source.material});
    surface.material.is_unlit = surface.material.is_unlit || topology != Topology::triangles;
    return surface;
  }

  Result<> finish_surfaces() {
    if (surfaces_.empty()) return fail("has nothing to show in its scene");
    std::vector<glm::mat4> places;
    std::vector<glm::mat4> joints;
    model_.skeleton.place_nodes(model_.skeleton.rest, from_gltf, places);
    model_.skeleton.append_joints(places, from_gltf, joints);
    model_.high = -(model_.low = glm::vec3(max_metres));
    for (Surface& surface : surfaces_) {
      surface.is_skinned = !model_.clips.empty();
      glm::vec3 low(max_metres);
      glm::vec3 high(-max_metres);
      for (Vertex& vertex : surface.mesh.vertices) {
        Vertex at_rest = vertex;
        move(at_rest, skin_matrix(vertex, joints));
        if (!glm::all(glm::lessThan(glm::abs(at_rest.position), glm::vec3(max_metres))))
          return fail("reaches over {} m from its origin", max_metres);
        low = glm::min(low, at_rest.position);
        high = glm::max(high, at_rest.position);
        if (!surface.is_skinned) vertex = at_rest;
      }
      surface.centre = (low + high) / 2.F;
      model_.low = glm::min(model_.low, low);
      model_.high = glm::max(model_.high, high);
      surface.mesh.vertices.shrink_to_fit();
      model_.surfaces.push_back(std::make_shared<const Surface>(std::move(surface)));
    }
    return {};
  }

  const File& file_;
  const ModelSelection& selection_;
  Materials materials_;
  std::set<int> only_;
  std::set<int> hidden_;
  std::set<int> moving_;
  std::vector<int> named_joints_;
  std::vector<const tinygltf::Animation*> animations_;
  std::map<int, Placed> placed_;
  std::vector<int> shown_;
  std::map<int, std::size_t> skeleton_nodes_;
  std::map<const tinygltf::Skin*, std::size_t> first_of_skin_;
  std::map<std::optional<int>, std::size_t> joint_of_anchor_;
  std::map<std::pair<const MaterialSource*, Topology>, std::size_t> by_material_;
  std::vector<Surface> surfaces_;
  std::size_t primitives_ = 0;
  std::size_t corners_left_ = ImportedModel::max_corners;
  ImportedModel model_;
};

}  // namespace

Result<ImportedModel> import_scene(const File& file, const ModelSelection& selection,
                                   const DecodePicture& decode) {
  return SceneImporter(file, selection, decode).import();
}

}  // namespace patina::gltf

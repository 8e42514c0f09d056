#include "client/view/models/model_loader.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <filesystem>
#include <numeric>
#include <span>
#include <utility>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <tiny_gltf.h>

#include "common/text.hpp"

namespace patina {
namespace {

using Neighbour = std::function<const std::string*(const std::string&)>;

constexpr int max_visited_nodes = 4096;
constexpr int max_node_depth = 64;
constexpr std::size_t max_surfaces = 256;

// glTF has +y up and +z forward.
const glm::mat4 from_gltf{{0, 1, 0, 0}, {0, 0, 1, 0}, {1, 0, 0, 0}, {0, 0, 0, 1}};

template <class Element>
const Element* element(const std::vector<Element>& list, int index) {
  return index >= 0 && index < std::ssize(list) ? &list[static_cast<std::size_t>(index)] : nullptr;
}

Result<> take_picture(const tinygltf::Image& image, Surface& surface) {
  if (image.width < 1 || image.height < 1 ||
      std::max(image.width, image.height) > max_picture_side || image.component != 4) {
    return fail("a picture is missing, or over {} pixels a side", max_picture_side);
  }
  const auto step = static_cast<std::size_t>(image.bits / 8);
  surface.picture_size = {image.width, image.height};
  surface.picture.resize(image.image.size() / step);
  for (std::size_t at = 0; at < surface.picture.size(); ++at)
    surface.picture[at] = image.image[at * step + step - 1];
  return {};
}

// One metre along its longer side, with its top toward +y.
Result<LoadedModel> read_picture(const std::string& bytes) {
  tinygltf::Image image;
  std::string error;
  if (!tinygltf::LoadImageData(&image, 0, &error, &error, 0, 0,
                               reinterpret_cast<const unsigned char*>(bytes.data()),
                               static_cast<int>(bytes.size()), nullptr)) {
    return fail("the picture is damaged");
  }
  Surface surface{square_mesh(), {255, 255, 255}};
  PATINA_TRY(take_picture(image, surface));
  const glm::vec2 size =
      glm::vec2(surface.picture_size) / static_cast<float>(std::max(image.width, image.height));
  for (Vertex& vertex : surface.mesh.vertices) {
    vertex.texel = {vertex.position.x, 1 - vertex.position.y};
    vertex.position = {(glm::vec2(vertex.position) - 0.5F) * size, 0.02F};
  }
  return LoadedModel{std::make_shared<const Surface>(std::move(surface))};
}

class GltfReader {
 public:
  explicit GltfReader(const tinygltf::Model& model) : model_(model) {}

  Result<LoadedModel> read() {
    if (const auto* scene = element(model_.scenes, std::max(model_.defaultScene, 0))) {
      for (const int node : scene->nodes) PATINA_TRY(visit(node, from_gltf, 0));
    }
    if (loaded_model_.empty()) return fail("its scene has no triangles");
    return loaded_model_;
  }

 private:
  // Every component of every element, as it is stored.
  [[nodiscard]] Result<std::vector<double>> numbers(int index, int components) const {
    const auto* accessor = element(model_.accessors, index);
    const auto* view =
        accessor != nullptr ? element(model_.bufferViews, accessor->bufferView) : nullptr;
    const auto* buffer = view != nullptr ? element(model_.buffers, view->buffer) : nullptr;
    if (buffer == nullptr || accessor->sparse.isSparse || accessor->ByteStride(*view) <= 0 ||
        accessor->count == 0 || accessor->count > max_loaded_model_corners ||
        tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor->type)) !=
            components) {
      return fail("accessor {} is missing, sparse or of the wrong kind", index);
    }
    const auto size = static_cast<std::size_t>(
        tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(accessor->componentType)));
    const auto stride = static_cast<std::size_t>(accessor->ByteStride(*view));
    const auto width = static_cast<std::size_t>(components);
    const std::size_t start = view->byteOffset + accessor->byteOffset;
    if (size > 4 ||
        std::max({view->byteOffset, accessor->byteOffset,
                  start + (accessor->count - 1) * stride + width * size}) > buffer->data.size()) {
      return fail("accessor {} goes beyond its buffer", index);
    }
    std::vector<double> values(accessor->count * width);
    for (std::size_t at = 0; at < values.size(); ++at) {
      std::uint32_t bits = 0;
      std::memcpy(&bits, &buffer->data[start + at / width * stride + at % width * size], size);
      const bool is_float = accessor->componentType == TINYGLTF_COMPONENT_TYPE_FLOAT;
      values[at] = is_float ? static_cast<double>(std::bit_cast<float>(bits)) : bits;
      if (accessor->normalized && !is_float) values[at] /= std::pow(256.0, size) - 1;
      if (const bool usable = std::abs(values[at]) <= 1e7; !usable)
        return fail("accessor {} has a number out of range", index);
    }
    return values;
  }

  [[nodiscard]] Result<> paint(const tinygltf::Primitive& primitive, Surface& surface) const {
    surface.color = {200, 200, 200};
    const auto* material = element(model_.materials, primitive.material);
    if (material == nullptr) return {};
    const auto& look = material->pbrMetallicRoughness;
    const auto channel = [&](int index) {
      const double* linear = element(look.baseColorFactor, index);
      return static_cast<std::uint8_t>(std::lround(
          255 * std::pow(std::clamp(linear != nullptr ? *linear : 1, 0.0, 1.0), 1 / 2.2)));
    };
    surface.color = {channel(0), channel(1), channel(2)};
    const auto* texture = element(model_.textures, look.baseColorTexture.index);
    const auto* image = texture != nullptr ? element(model_.images, texture->source) : nullptr;
    if (image == nullptr) return {};
    PATINA_TRY(take_picture(*image, surface));
    for (std::size_t at = 3; material->alphaMode == "OPAQUE" && at < surface.picture.size();
         at += 4)
      surface.picture[at] = 255;
    return {};
  }

  Result<> add(const tinygltf::Primitive& primitive, const glm::mat4& place) {
    const auto attribute = [&](const char* name, int components) {
      const auto found = primitive.attributes.find(name);
      return found != primitive.attributes.end() ? numbers(found->second, components)
                                                 : std::vector<double>();
    };
    const auto positions = attribute("POSITION", 3);
    const auto normals = attribute("NORMAL", 3);
    const auto texels = attribute("TEXCOORD_0", 2);
    auto corners = primitive.indices >= 0 ? numbers(primitive.indices, 1) : std::vector<double>();
    for (const auto* list : {&positions, &normals, &texels, &std::as_const(corners)})
      PATINA_TRY(*list);
    if (primitive.indices < 0) {
      corners->resize(positions->size() / 3);
      std::iota(corners->begin(), corners->end(), 0);
    }
    corner_count_ += corners->size();
    if (corner_count_ > max_loaded_model_corners || loaded_model_.size() == max_surfaces) {
      return fail("it has over {} triangles or {} parts", max_loaded_model_corners / 3,
                  max_surfaces);
    }
    Surface surface;
    PATINA_TRY(paint(primitive, surface));
    const glm::mat3 turn = glm::transpose(glm::inverse(glm::mat3(place)));
    std::vector<Vertex>& vertices = surface.mesh.vertices;
    for (const double corner : std::span(*corners).first(corners->size() / 3 * 3)) {
      const auto at = static_cast<std::size_t>(std::abs(corner));
      if (3 * at >= positions->size()) return fail("a triangle names a vertex that is not there");
      Vertex& vertex = vertices.emplace_back(
          Vertex{place * glm::vec4(glm::make_vec3(&(*positions)[3 * at]), 1)});
      if (3 * at < normals->size())
        vertex.normal = turn * glm::vec3(glm::make_vec3(&(*normals)[3 * at]));
      if (2 * at < texels->size()) vertex.texel = glm::make_vec2(&(*texels)[2 * at]);
    }
    for (std::size_t at = 0; normals->empty() && at < vertices.size(); ++at) {
      const Vertex* first = &vertices[at / 3 * 3];
      vertices[at].normal =
          glm::cross(first[1].position - first->position, first[2].position - first->position);
    }
    surface.mesh.corners.resize(vertices.size());
    std::iota(surface.mesh.corners.begin(), surface.mesh.corners.end(), 0);
    if (!vertices.empty())
      loaded_model_.push_back(std::make_shared<const Surface>(std::move(surface)));
    return {};
  }

  Result<> visit(int index, const glm::mat4& parent, int depth) {
    const auto* node = element(model_.nodes, index);
    if (node == nullptr || ++visited_ > max_visited_nodes || depth == max_node_depth) {
      return fail("its nodes are missing, too many or in a cycle");
    }
    glm::dmat4 own =
        node->matrix.size() == 16 ? glm::make_mat4(node->matrix.data()) : glm::dmat4(1);
    if (node->translation.size() == 3)
      own = glm::translate(own, glm::make_vec3(node->translation.data()));
    if (const auto& q = node->rotation; q.size() == 4)
      own *= glm::mat4_cast(glm::dquat(q[3], q[0], q[1], q[2]));
    if (node->scale.size() == 3) own = glm::scale(own, glm::make_vec3(node->scale.data()));
    const glm::mat4 place = parent * glm::mat4(own);
    if (const auto* mesh = element(model_.meshes, node->mesh)) {
      for (const tinygltf::Primitive& primitive : mesh->primitives) {
        if (primitive.mode == TINYGLTF_MODE_TRIANGLES) PATINA_TRY(add(primitive, place));
      }
    }
    for (const int child : node->children) PATINA_TRY(visit(child, place, depth + 1));
    return {};
  }

  const tinygltf::Model& model_;
  LoadedModel loaded_model_;
  std::size_t corner_count_ = 0;
  int visited_ = 0;
};

// Later releases of the library also ask for sizes, and refuse a set that lacks any callback.
template <class Callbacks = tinygltf::FsCallbacks>
Callbacks callbacks_for(Neighbour& files) {
  static constexpr auto find = [](const std::string& path, void* neighbour) {
    return (*static_cast<Neighbour*>(neighbour))(path);
  };
  Callbacks callbacks{};
  callbacks.user_data = &files;
  callbacks.FileExists = [](const std::string& path, void* neighbour) {
    return find(path, neighbour) != nullptr;
  };
  callbacks.ExpandFilePath = [](const std::string& path, void*) { return path; };
  callbacks.ReadWholeFile = [](std::vector<unsigned char>* contents, std::string*,
                               const std::string& path, void* neighbour) {
    const std::string* file = find(path, neighbour);
    if (file != nullptr) contents->assign(file->begin(), file->end());
    return file != nullptr;
  };
  callbacks.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&,
                                void*) { return false; };
  if constexpr (requires { callbacks.GetFileSizeInBytes; }) {
    callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string& path,
                                      void* neighbour) {
      const std::string* file = find(path, neighbour);
      if (file != nullptr) *size = file->size();
      return file != nullptr;
    };
  }
  return callbacks;
}

}  // namespace

Result<LoadedModel> read_loaded_model(const std::string& bytes, const Neighbour& neighbour) {
  if (bytes.starts_with("\x89PNG") || bytes.starts_with("\xFF\xD8")) return read_picture(bytes);
  // The library never touches the disk: what a model names is looked for among the assets alone.
  tinygltf::TinyGLTF loader;
  Neighbour files = neighbour;
  loader.SetFsCallbacks(callbacks_for(files));
  tinygltf::Model model;
  std::string error;
  std::string warning;
  const auto size = static_cast<unsigned>(bytes.size());
  const bool loaded =
      bytes.starts_with("glTF")
          ? loader.LoadBinaryFromMemory(&model, &error, &warning,
                                        reinterpret_cast<const unsigned char*>(bytes.data()), size)
          : loader.LoadASCIIFromString(&model, &error, &warning, bytes.data(), size, "");
  if (!loaded) return fail("{}", printable(truncated(error.substr(0, error.find('\n')), 200)));
  return GltfReader(model).read();
}

const LoadedModel* ModelLoader::find(AssetId id) {
  const Asset& asset = catalog_.assets[raw(id)];
  const std::string* bytes = assets_.find(asset.hash);
  if (!read_.contains(id) && bytes != nullptr) {
    bool waits = false;
    auto loaded_model =
        read_loaded_model(*bytes, [&](const std::string& path) -> const std::string* {
          const auto name =
              (std::filesystem::path(asset.name).parent_path() / path).lexically_normal();
          const auto other =
              std::ranges::find(catalog_.assets, lower_case(name.string()),
                                [](const Asset& listed) { return lower_case(listed.name); });
          const std::string* file =
              other != catalog_.assets.end() ? assets_.find(other->hash) : nullptr;
          waits = waits || (other != catalog_.assets.end() && file == nullptr);
          return file;
        });
    if (waits) return nullptr;
    if (!loaded_model)
      warnings_.push_back(fmt::format("cannot show {}: {}", asset.name, loaded_model.error()));
    read_[id] = loaded_model.value_or(LoadedModel());
  }
  return read_.contains(id) && !read_.at(id).empty() ? &read_.at(id) : nullptr;
}

}  // namespace patina

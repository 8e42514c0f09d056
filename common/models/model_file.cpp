#include "common/models/model_file.hpp"

#include <algorithm>

#include "common/models/gltf.hpp"

namespace patina {
namespace {

// One metre along its longer side, with its top toward +y.
ImportedModel lying_flat(std::shared_ptr<const Picture> picture) {
  constexpr float height = 0.02F;
  const glm::vec2 size = glm::vec2(picture->width, picture->height) /
                         static_cast<float>(std::max(picture->width, picture->height));
  Surface surface{.mesh = {.corners = {0, 1, 2, 0, 2, 3}},
                  .material = {.texture = {std::move(picture), Texture::Wrap::clamp,
                                           Texture::Wrap::clamp, false},
                               .alpha = Material::Alpha::mask,
                               .is_double_sided = true}};
  for (const glm::vec2 corner : {glm::vec2{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
    surface.mesh.vertices.push_back(
        {{(corner - 0.5F) * size, height}, {0, 0, 1}, {corner.x, 1 - corner.y}});
  }
  return {.surfaces = {std::make_shared<const Surface>(std::move(surface))},
          .low = {-size / 2.F, height},
          .high = {size / 2.F, height}};
}

}  // namespace

std::size_t ImportedModel::bytes() const {
  std::size_t total = skeleton.nodes.size() * (sizeof(Skeleton::Node) + sizeof(NodeTransform)) +
                      skeleton.joints.size() * sizeof(Skeleton::Joint);
  for (const auto& surface : surfaces) {
    total += sizeof(Surface) + surface->mesh.vertices.size() * sizeof(Vertex) +
             surface->mesh.corners.size() * sizeof(std::uint32_t);
  }
  for (const Clip& clip : clips) {
    for (const Clip::Channel& channel : clip.channels)
      total += sizeof channel + channel.values.size() * (sizeof(glm::vec4) + sizeof(float));
  }
  return total;
}

Result<ModelFile> ModelFile::open(std::string_view bytes, const FindNeighbour& find) {
  ModelFile file;
  if (is_picture(bytes)) {
    file.picture_ = bytes;
    return file;
  }
  auto parsed = gltf::parse(bytes, find);
  PATINA_TRY(parsed);
  file.gltf_ = std::move(*parsed);
  return file;
}

Result<ImportedModel> ModelFile::import(const ModelSelection& selection,
                                        const DecodePicture& decode) const {
  if (gltf_) return gltf::import_scene(*gltf_, selection, decode);
  if (selection != ModelSelection{}) return fail("is a picture, and has no nodes or clips");
  return decode(picture_).map(lying_flat);
}

}  // namespace patina

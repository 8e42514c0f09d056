#include <algorithm>

#include <glm/gtc/color_space.hpp>

#include "common/models/gltf.hpp"
#include "common/text.hpp"

namespace patina::gltf {
namespace {

constexpr float max_emission = 16;
constexpr glm::u8vec3 color_without_material{200};

// Null if there is none.
const tinygltf::Value* setting(const tinygltf::ExtensionMap& extensions, const char* extension,
                               const char* key) {
  const auto found = extensions.find(extension);
  return found != extensions.end() && found->second.Has(key) ? &found->second.Get(key) : nullptr;
}

float number_or(const tinygltf::Value* value, float fallback) {
  return value != nullptr && value->IsNumber() ? usable(value->GetNumberAsDouble()) : fallback;
}

glm::vec2 pair_or(const tinygltf::Value* value, float fallback) {
  if (value == nullptr || value->ArrayLen() != 2) return glm::vec2(fallback);
  return {number_or(&value->Get(0), fallback), number_or(&value->Get(1), fallback)};
}

TexelSource texels_of(const tinygltf::TextureInfo& info) {
  const auto given = [&](const char* key) {
    return setting(info.extensions, "KHR_texture_transform", key);
  };
  const float turn = number_or(given("rotation"), 0);
  const glm::vec2 scale = pair_or(given("scale"), 1);
  return {static_cast<int>(number_or(given("texCoord"), usable(info.texCoord))),
          {glm::vec2(std::cos(turn), -std::sin(turn)) * scale.x,
           glm::vec2(std::sin(turn), std::cos(turn)) * scale.y, pair_or(given("offset"), 0)}};
}

glm::vec4 factors(const std::vector<double>& list, glm::vec4 fallback) {
  for (int part = 0; part < 4; ++part) {
    if (const double* given = element(list, part))
      fallback[part] = std::clamp(usable(*given), 0.F, 1.F);
  }
  return fallback;
}

Texture::Wrap wrap_of(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Texture::Wrap::clamp;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Texture::Wrap::mirror
                                                       : Texture::Wrap::repeat;
}

Result<std::string_view> bytes_of(const File& file, const tinygltf::Image& image) {
  if (image.bufferView != -1) return bytes_of_view(file, image.bufferView);
  if (image.image.empty())
    return fail("names a picture, '{}', that is missing", printable(truncated(image.uri, 200)));
  return std::string_view(reinterpret_cast<const char*>(image.image.data()), image.image.size());
}

}  // namespace

Result<Texture> Materials::texture(int index) {
  if (index < 0) return Texture{};
  const auto* from = element(file_.textures, index);
  const auto* image = from != nullptr ? element(file_.images, from->source) : nullptr;
  if (image == nullptr)
    return fail("has a texture, number {}, without a PNG or JPEG picture", index);
  if (!pictures_.contains(from->source)) {
    const auto bytes = bytes_of(file_, *image);
    PATINA_TRY(bytes);
    const auto picture = decode_(*bytes);
    if (!picture) {
      return fail("has a texture, '{}', that {}",
                  printable(truncated(image->uri.empty() ? image->name : image->uri, 200)),
                  picture.error());
    }
    pictures_.emplace(from->source, *picture);
  }
  Texture read{pictures_.at(from->source)};
  if (const auto* sampler = element(file_.samplers, from->sampler)) {
    read.across = wrap_of(sampler->wrapS);
    read.down = wrap_of(sampler->wrapT);
    read.is_smooth = sampler->magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST;
  }
  return read;
}

Result<MaterialSource> Materials::read(const tinygltf::Material& from) {
  const auto& base = from.pbrMetallicRoughness;
  const auto color = texture(base.baseColorTexture.index);
  PATINA_TRY(color);
  const auto emission = texture(from.emissiveTexture.index);
  PATINA_TRY(emission);
  const glm::vec4 factor = factors(base.baseColorFactor, glm::vec4(1));
  const float strength = std::clamp(
      number_or(setting(from.extensions, "KHR_materials_emissive_strength", "emissiveStrength"), 1),
      0.F, max_emission);
  const bool is_unlit = from.extensions.contains("KHR_materials_unlit");
  Material material{
      .color = glm::round(glm::convertLinearToSRGB(glm::vec3(factor)) * 255.F),
      .opacity = factor.a,
      .texture = *color,
      .emission = glm::convertLinearToSRGB(glm::vec3(factors(from.emissiveFactor, {}))) *
                  (is_unlit ? 0 : std::pow(strength, 1 / 2.2F)),
      .emission_texture = *emission,
      .cutoff = usable(from.alphaCutoff),
      .is_double_sided = from.doubleSided,
      .is_unlit = is_unlit};
  if (from.alphaMode == "MASK") material.alpha = Material::Alpha::mask;
  if (from.alphaMode == "BLEND") material.alpha = Material::Alpha::blend;
  return MaterialSource{material, texels_of(base.baseColorTexture),
                        texels_of(from.emissiveTexture)};
}

Result<const MaterialSource*> Materials::at(int index) {
  if (const auto known = materials_.find(index); known != materials_.end()) return &known->second;
  const auto* from = element(file_.materials, index);
  auto source = from != nullptr ? read(*from) : MaterialSource{{.color = color_without_material}};
  PATINA_TRY(source);
  return &materials_.emplace(index, std::move(*source)).first->second;
}

}  // namespace patina::gltf

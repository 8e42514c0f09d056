#include "tests/art_kit/gltf_builder.hpp"

#include <map>

#include <stb_image_write.h>

namespace patina {
namespace {

template <class Number>
std::string_view bytes_of(const std::vector<Number>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Number)};
}

std::string word(std::size_t value) {
  return std::string(bytes_of(std::vector{static_cast<std::uint32_t>(value)}));
}

}  // namespace

std::string png_of(int width, int height, const std::vector<Rgba>& pixels) {
  std::vector<Rgba> all;
  all.reserve(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
  for (int at = 0; at < width * height; ++at) all.push_back(pixels[all.size() % pixels.size()]);
  std::string png;
  const auto append = [](void* to, void* bytes, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(bytes),
                                          static_cast<std::size_t>(size));
  };
  stbi_write_png_to_func(append, &png, width, height, 4, all.data(), 0);
  return png;
}

int GltfBuilder::add(const char* table, Json entry) {
  json[table].push_back(std::move(entry));
  return static_cast<int>(json[table].size()) - 1;
}

int GltfBuilder::view(std::string_view bytes) {
  const int number = add(
      "bufferViews", {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
  buffer += bytes;
  buffer.resize((buffer.size() + 3) / 4 * 4);
  return number;
}

int GltfBuilder::accessor(const char* type, int component_type, std::string_view bytes,
                          std::size_t values) {
  const std::map<std::string, std::size_t> widths{
      {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
  const int stored = view(bytes);
  return add("accessors", {{"bufferView", stored},
                           {"componentType", component_type},
                           {"count", values / widths.at(type)},
                           {"type", type}});
}

int GltfBuilder::floats(const char* type, const std::vector<float>& values) {
  return accessor(type, 5126, bytes_of(values), values.size());
}

int GltfBuilder::shorts(const char* type, const std::vector<std::uint16_t>& values) {
  return accessor(type, 5123, bytes_of(values), values.size());
}

int GltfBuilder::texture(std::string_view png, const Json& sampler) {
  const int stored = view(png);
  Json entry{{"source", add("images", {{"bufferView", stored}, {"mimeType", "image/png"}})}};
  if (!sampler.is_null()) entry["sampler"] = add("samplers", sampler);
  return add("textures", entry);
}

int GltfBuilder::root(Json node) {
  const int number = add("nodes", std::move(node));
  json["scenes"][0]["nodes"].push_back(number);
  return number;
}

int GltfBuilder::object(Json primitive, Json node) {
  node["mesh"] = add("meshes", {{"primitives", Json::array({std::move(primitive)})}});
  return root(std::move(node));
}

int GltfBuilder::clip(const char* name, int node, const char* path,
                      const std::vector<float>& values, const char* interpolation) {
  const int times = floats("SCALAR", {0, 1});
  const int output = floats(std::string_view(path) == "rotation" ? "VEC4" : "VEC3", values);
  const Json sampler{{"input", times}, {"output", output}, {"interpolation", interpolation}};
  const Json channel{{"sampler", 0}, {"target", {{"node", node}, {"path", path}}}};
  return add(
      "animations",
      {{"name", name}, {"samplers", Json::array({sampler})}, {"channels", Json::array({channel})}});
}

GltfBuilder::Json GltfBuilder::triangle() {
  return {{"attributes", {{"POSITION", floats("VEC3", {0, 0, 0, 2, 0, 0, 0, 3, 0})}}}};
}

GltfBuilder::Json GltfBuilder::floor_square() {
  Json primitive;
  primitive["attributes"]["POSITION"] = floats("VEC3", {-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1});
  primitive["attributes"]["TEXCOORD_0"] = floats("VEC2", {0, 0, 0, 1, 1, 1, 1, 0});
  primitive["indices"] = shorts("SCALAR", {0, 1, 2, 0, 2, 3});
  return primitive;
}

std::string GltfBuilder::gltf(const std::string& uri) const {
  Json whole = json;
  whole["buffers"][0]["byteLength"] = buffer.size();
  if (!uri.empty()) whole["buffers"][0]["uri"] = uri;
  return whole.dump();
}

std::string GltfBuilder::glb() const {
  std::string text = gltf("");
  text.resize((text.size() + 3) / 4 * 4, ' ');
  const std::string chunks =
      word(text.size()) + "JSON" + text + word(buffer.size()) + std::string("BIN\0", 4) + buffer;
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

GltfBuilder skinned_figure() {
  using Json = GltfBuilder::Json;
  GltfBuilder file;
  Json primitive = file.triangle();
  primitive["attributes"]["JOINTS_0"] = file.shorts("VEC4", std::vector<std::uint16_t>(12));
  primitive["attributes"]["WEIGHTS_0"] = file.floats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
  const int hand = file.add("nodes", {{"name", "hand"}, {"translation", {0, 100, 0}}});
  const int hips = file.add("nodes", {{"name", "hips"}, {"children", {hand}}});
  const int mesh = file.add("meshes", {{"primitives", Json::array({primitive})}});
  const int body = file.add("nodes", {{"name", "body"}, {"mesh", mesh}, {"skin", 0}});
  file.root({{"name", "armature"}, {"scale", {0.01, 0.01, 0.01}}, {"children", {hips, body}}});
  const int binds = file.floats("MAT4", {100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 1});
  file.add("skins", {{"joints", Json::array({hips})}, {"inverseBindMatrices", binds}});
  file.clip("Rise", hips, "translation", {0, 100, 0, 0, 100, 0});
  file.clip("Slide", hips, "translation", {0, 0, 100, 0, 0, 100});
  file.clip("Fall", hips, "translation", {0, 0, 0, 0, -100, 0});
  file.clip("Reach", hand, "translation", {0, 100, 100, 0, 100, 100});
  return file;
}

}  // namespace patina

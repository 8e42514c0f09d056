// Writes glTF files and pictures, so that tests need none of anyone else's.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

namespace patina {

using Rgba = std::array<std::uint8_t, 4>;

// The pixels repeat until it is full.
std::string png_of(int width, int height, const std::vector<Rgba>& pixels);

class GltfBuilder {
 public:
  using Json = nlohmann::json;

  // Each of these gives the new entry's number.
  int add(const char* table, Json entry);
  int view(std::string_view bytes);
  // `type` is such as "VEC3".
  int floats(const char* type, const std::vector<float>& values);
  int shorts(const char* type, const std::vector<std::uint16_t>& values);
  int texture(std::string_view png, const Json& sampler = nullptr);
  // A node in the scene.
  int root(Json node);
  // A node in the scene with a mesh of one primitive.
  int object(Json primitive, Json node = Json::object());
  // One channel, with two keys a second apart.
  int clip(const char* name, int node, const char* path, const std::vector<float>& values,
           const char* interpolation = "LINEAR");

  // A primitive from (0, 0, 0) over (2, 0, 0) to (0, 3, 0).
  Json triangle();
  // A primitive of 2 x 2 m that lies about the origin, with texture coordinates.
  Json floor_square();

  [[nodiscard]] std::string glb() const;
  // As text, with its buffer in a file of that name.
  [[nodiscard]] std::string gltf(const std::string& uri) const;

  Json json = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]})");
  std::string buffer;

 private:
  int accessor(const char* type, int component_type, std::string_view bytes, std::size_t values);
};

// A figure under an armature of the scale 0.01, as from a tool that counts centimetres. It is a
// triangle 3 m high on the joint "hips", with a joint "hand" 1 m up. The clip "Rise" lifts it by 1
// m, "Slide" moves it 1 m forward, "Fall" lowers it by 1 m, and "Reach" moves the hand 1 m forward.
GltfBuilder skinned_figure();

}  // namespace patina

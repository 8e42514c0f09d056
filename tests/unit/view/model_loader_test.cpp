#include "client/view/models/model_loader.hpp"

#include <gmock/gmock.h>

namespace patina {
namespace {

using testing::HasSubstr;

// One triangle, a metre ahead of the origin as glTF has it.
std::string gltf(std::string_view count = "3", std::string_view children = "") {
  return fmt::format(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}],
    "nodes": [{{"mesh": 0, "translation": [0, 0, 1], "children": [{}]}}],
    "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "material": 0}}]}}],
    "materials": [{{"pbrMetallicRoughness": {{"baseColorFactor": [1, 0, 0, 1]}}}}],
    "accessors": [{{"bufferView": 0, "componentType": 5126, "count": {}, "type": "VEC3"}}],
    "bufferViews": [{{"buffer": 0, "byteLength": 36}}],
    "buffers": [{{"byteLength": 36, "uri": "my%20points.bin"}}]}})",
                     children, count);
}

Result<LoadedModel> read(const std::string& file) {
  constexpr std::array<float, 9> points{0, 0, 0, 2, 0, 0, 0, 3, 0};
  const std::string buffer(reinterpret_cast<const char*>(points.data()), sizeof points);
  return read_loaded_model(file, [&](const std::string& path) {
    return path.ends_with("my points.bin") ? &buffer : nullptr;
  });
}

TEST(LoadedModel, GltfIsTurnedToTheGamesAxesAndKeepsItsColour) {
  const LoadedModel loaded_model = read(gltf()).value();
  ASSERT_EQ(loaded_model.size(), 1);
  const std::vector<Vertex>& vertices = loaded_model[0]->mesh.vertices;
  ASSERT_EQ(vertices.size(), 3);
  EXPECT_EQ(vertices[1].position, glm::vec3(1, 2, 0));
  EXPECT_EQ(vertices[2].position, glm::vec3(1, 0, 3));
  EXPECT_GT(vertices[0].normal.x, 0);
  EXPECT_EQ(loaded_model[0]->color, (Color{255, 0, 0}));
}

TEST(LoadedModel, AFaultyFileIsRefusedWithItsFault) {
  EXPECT_THAT(read(gltf("4")).error(), HasSubstr("beyond its buffer"));
  EXPECT_THAT(read(gltf("3", "0")).error(), HasSubstr("cycle"));
  EXPECT_THAT(read("\x89PNG and no more").error(), HasSubstr("damaged"));
  EXPECT_FALSE(read("glTF"));
  EXPECT_FALSE(read_loaded_model(gltf(), [](const std::string&) { return nullptr; }));
}

}  // namespace
}  // namespace patina

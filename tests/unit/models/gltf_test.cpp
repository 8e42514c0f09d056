// The importer, against what glTF 2.0 says.

#include <numbers>

#include <gmock/gmock.h>

#include "common/models/model_file.hpp"
#include "common/random.hpp"
#include "tests/art_kit/gltf_builder.hpp"

namespace patina {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Json = GltfBuilder::Json;

MATCHER_P(IsNear, expected, "") { return glm::distance(arg, decltype(expected)(expected)) < 1e-3F; }

class Gltf : public testing::Test {
 protected:
  Result<ImportedModel> import(const std::string& bytes, const ModelSelection& selection = {}) {
    const auto find = [&](const std::string& path) {
      return path == "my data.bin" ? &file.buffer : nullptr;
    };
    return ModelFile::open(bytes, find).and_then([&](const ModelFile& opened) {
      return opened.import(selection, [&](std::string_view encoded) {
        ++pictures_decoded;
        return decode_picture(encoded).map(
            [](Picture picture) { return std::make_shared<const Picture>(std::move(picture)); });
      });
    });
  }
  ImportedModel model(const ModelSelection& selection = {}) {
    auto imported = import(file.glb(), selection);
    if (!imported) throw std::runtime_error(imported.error());
    return std::move(*imported);
  }
  std::string fault(const ModelSelection& selection = {}) {
    return fault_of(file.glb(), selection);
  }
  std::string fault_of(const std::string& bytes, const ModelSelection& selection = {}) {
    const auto imported = import(bytes, selection);
    return imported ? "" : imported.error();
  }
  Surface surface() { return *model().surfaces.at(0); }
  Surface with_material(Json primitive, const Json& material) {
    primitive["material"] = file.add("materials", material);
    file.object(primitive);
    return *model().surfaces.back();
  }
  // Of the triangle's second corner, half a second into the clip.
  glm::vec3 halfway_through(const char* clip) {
    const ImportedModel imported = model({.clips = {clip}});
    std::vector<NodeTransform> pose = imported.skeleton.rest;
    imported.clips[0].sample(0.5F, pose);
    std::vector<glm::mat4> places;
    std::vector<glm::mat4> joints;
    imported.skeleton.place_nodes(pose, from_gltf, places);
    imported.skeleton.append_joints(places, from_gltf, joints);
    const Vertex& vertex = imported.surfaces[0]->mesh.vertices[1];
    return joints[vertex.joints.x] * glm::vec4(vertex.position, 1);
  }

  GltfBuilder file;
  int pictures_decoded = 0;
};

TEST_F(Gltf, ItIsTurnedToTheGamesAxesFromEitherKindOfFile) {
  file.object(file.triangle(), {{"translation", {0, 0, 1}}});
  for (const std::string& bytes :
       {file.glb(), file.gltf("my%20data.bin"), "\xEF\xBB\xBF" + file.gltf("my data.bin")}) {
    const std::vector<Vertex> vertices = import(bytes).value().surfaces.at(0)->mesh.vertices;
    ASSERT_EQ(vertices.size(), 3);
    EXPECT_EQ(vertices[1].position, glm::vec3(1, 2, 0));
    EXPECT_EQ(vertices[2].position, glm::vec3(1, 0, 3));
    EXPECT_EQ(vertices[0].normal, glm::vec3(1, 0, 0));
  }
}

TEST_F(Gltf, ASkinnedMeshFollowsItsJointsAndNotItsNode) {
  file = skinned_figure();
  EXPECT_THAT(model().high, IsNear(glm::vec3(0, 2, 3)));
  EXPECT_THAT(model({.clips = {"Rise"}}).high, IsNear(glm::vec3(0, 2, 3)));
  EXPECT_THAT(halfway_through("Fall"), IsNear(glm::vec3(0, 2, -0.5)));
}

TEST_F(Gltf, AnObjectMovesByEachKindOfCurve) {
  const int node = file.object(file.triangle());
  const float half = std::numbers::sqrt2_v<float> / 2;
  file.clip("step", node, "translation", {0, 1, 0, 0, 5, 0}, "STEP");
  file.clip("cubic", node, "translation", {0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0},
            "CUBICSPLINE");
  file.clip("turn", node, "rotation", {0, 0, 0, 1, 0, 0, -half, -half});
  file.clip("", node, "scale", {1, 1, 1, 3, 3, 3});
  EXPECT_THAT(halfway_through("step"), IsNear(glm::vec3(0, 2, 1)));
  EXPECT_THAT(halfway_through("cubic"), IsNear(glm::vec3(0, 2, 2)));
  EXPECT_THAT(halfway_through("turn"), IsNear(glm::vec3(0, 2 * half, 2 * half)));
  EXPECT_THAT(halfway_through("3"), IsNear(glm::vec3(0, 4, 0)));
}

TEST_F(Gltf, ColoursAreLinearInTheFileAndSrgbHere) {
  Json primitive = file.triangle();
  primitive["attributes"]["COLOR_0"] = file.floats("VEC3", {1, 0, 0, 0, 0.216F, 0, 0, 0, 1});
  const Surface drawn = with_material(primitive, Json::parse(R"({
      "pbrMetallicRoughness": {"baseColorFactor": [0.216, 1, 0, 0.25]}, "emissiveFactor": [0, 0, 1],
      "alphaMode": "BLEND", "doubleSided": true})"));
  EXPECT_EQ(drawn.mesh.vertices[1].color, glm::u8vec4(0, 128, 0, 255));
  EXPECT_EQ(drawn.material.color, glm::u8vec3(128, 255, 0));
  EXPECT_THAT(drawn.material.emission, IsNear(glm::vec3(0, 0, 1)));
  EXPECT_EQ(drawn.material.opacity, 0.25F);
  EXPECT_EQ(drawn.material.alpha, Material::Alpha::blend);
  EXPECT_TRUE(drawn.material.is_double_sided);
  EXPECT_EQ(
      with_material(primitive, {{"alphaMode", "MASK"}, {"alphaCutoff", 0.75}}).material.cutoff,
      0.75F);
}

TEST_F(Gltf, ATextureHasItsOwnCoordinatesTransformAndSampler) {
  Json primitive = file.floor_square();
  primitive["attributes"]["TEXCOORD_1"] = file.floats("VEC2", {1, 0, 0, 0, 0, 0, 0, 0});
  file.texture(png_of(2, 1, {{9, 8, 7, 255}}),
               {{"wrapS", 33071}, {"wrapT", 33648}, {"magFilter", 9728}});
  const Surface drawn = with_material(primitive, Json::parse(R"({
      "emissiveTexture": {"index": 0, "texCoord": 1},
      "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform":
          {"texCoord": 1, "offset": [5, 7], "scale": [2, 2], "rotation": 1.5707963}}}}})"));
  EXPECT_THAT(drawn.mesh.vertices[0].texel, IsNear(glm::vec2(5, 5)));
  EXPECT_EQ(drawn.mesh.vertices[0].emission_texel, glm::vec2(1, 0));
  EXPECT_THAT(drawn.material.texture.picture->rgba, ElementsAre(9, 8, 7, 255, 9, 8, 7, 255));
  EXPECT_EQ(drawn.material.texture.across, Texture::Wrap::clamp);
  EXPECT_EQ(drawn.material.texture.down, Texture::Wrap::mirror);
  EXPECT_FALSE(drawn.material.texture.is_smooth);
  EXPECT_EQ(pictures_decoded, 1);
}

TEST_F(Gltf, SparseValuesAndShapeKeysChangeTheirVertices) {
  Json primitive = file.triangle();
  const Json sparse{
      {"count", 1},
      {"indices", {{"bufferView", file.view(std::string_view("\2", 1))}, {"componentType", 5121}}},
      {"values",
       {{"bufferView", file.json["accessors"][static_cast<std::size_t>(
                           file.floats("VEC3", {0, 8, 0}))]["bufferView"]}}}};
  file.json["accessors"][0]["sparse"] = sparse;
  primitive["targets"][0]["POSITION"] = file.add(
      "accessors", {{"componentType", 5126}, {"count", 3}, {"type", "VEC3"}, {"sparse", sparse}});
  file.object(primitive);
  EXPECT_EQ(model().high, glm::vec3(0, 2, 8));
  file.json["meshes"][0]["weights"] = Json::array({0.5});
  EXPECT_EQ(model().high, glm::vec3(0, 2, 12));
}

TEST_F(Gltf, StripsFansAndLoopsBecomeLists) {
  Json primitive = file.floor_square();
  primitive.erase("indices");
  primitive["attributes"]["NORMAL"] = primitive["attributes"]["POSITION"];
  file.object(primitive);
  const auto corners = [&](int mode) {
    file.json["meshes"][0]["primitives"][0]["mode"] = mode;
    std::vector<int> places;
    const Mesh mesh = surface().mesh;
    for (const std::uint32_t corner : mesh.corners) {
      const glm::ivec2 texel = mesh.vertices[corner].texel;
      places.push_back(texel.x == 0 ? texel.y : 3 - texel.y);
    }
    return places;
  };
  EXPECT_THAT(corners(5), ElementsAre(0, 1, 2, 1, 3, 2));
  EXPECT_THAT(corners(6), ElementsAre(1, 2, 0, 2, 3, 0));
  EXPECT_THAT(corners(2), ElementsAre(3, 0, 0, 1, 1, 2, 2, 3));
  EXPECT_EQ(surface().mesh.topology, Topology::lines);
}

TEST_F(Gltf, AMirroredObjectStillFacesOutward) {
  file.object(file.triangle(), {{"scale", {-1, 1, 1}}});
  const Mesh mesh = surface().mesh;
  const auto corner = [&](std::size_t at) { return mesh.vertices[mesh.corners[at]].position; };
  EXPECT_GT(glm::cross(corner(1) - corner(0), corner(2) - corner(0)).x, 0);
  EXPECT_EQ(mesh.vertices[0].normal, glm::vec3(1, 0, 0));
}

TEST_F(Gltf, ThousandsOfObjectsOfOneMaterialAreOneSurfaceOfWhichSomeCanBeChosen) {
  const Json primitive = file.triangle();
  for (int number = 0; number < 3000; ++number)
    file.object(primitive, {{"name", std::to_string(number)}});
  ASSERT_EQ(model().surfaces.size(), 1);
  EXPECT_EQ(surface().mesh.corners.size(), 9000);
  EXPECT_EQ(model({.hidden = {"7"}}).surfaces[0]->mesh.corners.size(), 8997);
  EXPECT_EQ(model({.only = {"7", "8"}}).surfaces[0]->mesh.corners.size(), 6);
}

TEST_F(Gltf, WhatCannotBeShownIsRefusedWithItsCure) {
  file = skinned_figure();
  EXPECT_EQ(fault({.clips = {"Walk"}}),
            "has no clip 'Walk': it has 'Rise', 'Slide', 'Fall', 'Reach'");
  EXPECT_EQ(fault({.joints = {"hands"}}), "has no node 'hands' (did you mean 'hand'?)");
  EXPECT_THAT(fault({.hidden = {"armature"}}), HasSubstr("nothing to show"));
  EXPECT_EQ(fault_of(R"({"meshes": {"box": {}}})"), "is glTF 1.0: export it again as glTF 2.0");
  EXPECT_EQ(fault_of(file.glb().replace(4, 1, "\1")), "is glTF 1.0: export it again as glTF 2.0");
  EXPECT_EQ(fault_of(file.glb().substr(0, 100)), "is cut short");
  EXPECT_THAT(fault_of(png_of(1, 1, {{}}).substr(0, 40)), HasSubstr("damaged"));
  EXPECT_THAT(fault_of(png_of(Picture::max_side + 1, 1, {{}})), HasSubstr("the limit is 4096"));
  EXPECT_THAT(fault_of(std::string(100, '[').insert(0, "{\"a\":")), HasSubstr("nested over 64"));

  const GltfBuilder sound = file;
  for (const auto& [where, value, why] : std::vector<std::tuple<std::string, Json, std::string>>{
           {"/extensionsRequired/0", "KHR_draco_mesh_compression",
            "KHR_draco_mesh_compression: export it without"},
           {"/accessors/0/count", 4, "beyond its buffer view"},
           {"/bufferViews/0/byteLength", 1U << 30U, "beyond its buffer"},
           {"/nodes/0/children/0", 3, "cycle"},
           {"/skins/0/joints/0", 99, "not in its scene"},
           {"/accessors/0",
            {{"componentType", 5126}, {"count", 1U << 30U}, {"type", "VEC3"}},
            "over 500000 triangles"}}) {
    file = sound;
    file.json[Json::json_pointer(where)] = value;
    EXPECT_THAT(fault(), HasSubstr(why)) << where;
  }
}

TEST(Pictures, OneThatHoldsFarMoreThanItClaimsIsNotInflated) {
  constexpr std::size_t size_at = 16;
  std::string png = png_of(512, 512, {{0, 0, 0, 0}});
  EXPECT_TRUE(decode_picture(png));
  png.replace(size_at, 8, png_of(1, 1, {{0, 0, 0, 0}}).substr(size_at, 8));
  EXPECT_FALSE(decode_picture(png));
}

TEST_F(Gltf, WhateverIsImportedFromADamagedFileStaysWithinItsBounds) {
  const Json flat = skinned_figure().json.flatten();
  Random random(1);
  int imported = 0;
  for (int round = 0; round < 1500; ++round) {
    file = skinned_figure();
    const auto entry =
        std::next(flat.begin(), static_cast<std::ptrdiff_t>(random.below(flat.size())));
    file.json[Json::json_pointer(entry.key())] = std::array{-1.0, 1e30, 1e-30}[random.below(3)];
    if (random.chance(0.7))
      file.json[Json::json_pointer(entry.key())] = random.below(random.chance(0.8) ? 8 : 70'000);
    file.buffer[random.below(file.buffer.size())] = static_cast<char>(random.below(256));
    const auto result = import(file.glb(), {.clips = {"Fall"}, .joints = {"hand"}});
    if (!result) continue;
    ++imported;
    const Mesh& mesh = result->surfaces.at(0)->mesh;
    EXPECT_LT(std::ranges::max(mesh.corners), mesh.vertices.size());
    for (const Vertex& vertex : mesh.vertices)
      EXPECT_LT(vertex.joints.x, result->skeleton.joints.size());
    EXPECT_TRUE(std::isfinite(glm::length(result->high - result->low)));
  }
  EXPECT_GT(imported, 100);
  EXPECT_LT(imported, 1400);
}

}  // namespace
}  // namespace patina

// The targets `models` and `tiled`: what is imported is within its bounds, and can be played on.
#include <algorithm>
#include <filesystem>

#include "common/assert.hpp"
#include "common/models/model_file.hpp"
#include "server/content/files.hpp"
#include "server/game/maps/maps.hpp"
#include "tests/art_kit/gltf_builder.hpp"
#include "tests/fuzz/harness.hpp"
#include "tests/fuzz/targets.hpp"

namespace patina::fuzz {
namespace {

// A model's text goes on with its buffer, and a map with its tileset and then a template.
constexpr std::string_view separator = "\n#>\n";

std::string take_part(std::string_view& input) {
  const std::size_t end = input.find(separator);
  const std::string_view part = input.substr(0, end);
  input.remove_prefix(end == std::string_view::npos ? input.size() : end + separator.size());
  return std::string(part);
}

void require_bounds(const ImportedModel& model) {
  PATINA_ASSERT(std::isfinite(glm::length(model.high - model.low)));
  for (const auto& surface : model.surfaces) {
    PATINA_ASSERT(std::ranges::max(surface->mesh.corners) < surface->mesh.vertices.size());
    for (const Vertex& vertex : surface->mesh.vertices) {
      for (int part = 0; surface->is_skinned && part < 4; ++part)
        PATINA_ASSERT(vertex.joints[part] < model.skeleton.joints.size());
    }
  }
  for (const std::size_t node : model.joint_nodes)
    PATINA_ASSERT(node < model.skeleton.nodes.size());
  std::vector<NodeTransform> pose = model.skeleton.rest;
  for (const Clip& clip : model.clips) {
    for (const float share : {0.F, 0.4F, 1.F}) clip.sample(share * clip.seconds, pose);
  }
  std::vector<glm::mat4> places;
  std::vector<glm::mat4> joints;
  model.skeleton.place_nodes(pose, from_gltf, places);
  model.skeleton.append_joints(places, from_gltf, joints);
}

std::string tiled_file(const std::string& path) {
  return must(read_bytes(PATINA_FUZZ_DIR "/../tiled/pack/" + path));
}

}  // namespace

void models(std::string_view input) {
  const std::string bytes = take_part(input);
  const std::string neighbour(input);
  const auto file = ModelFile::open(bytes, [&](const std::string&) { return &neighbour; });
  if (!file) return;
  const auto decode = [](std::string_view encoded) {
    return decode_picture(encoded).map(
        [](Picture picture) { return std::make_shared<const Picture>(std::move(picture)); });
  };
  for (const ModelSelection& selection :
       {ModelSelection{}, {.only = {"armature"}, .clips = {"Fall", "Turn"}, .joints = {"hand"}}}) {
    if (const auto model = file->import(selection, decode)) require_bounds(*model);
  }
}

Seeds models_seeds() {
  using Json = GltfBuilder::Json;
  GltfBuilder file = skinned_figure();
  file.clip("Turn", 0, "rotation", std::vector<float>(24, 0.5F), "CUBICSPLINE");
  const std::string png = png_of(3, 2, {{1, 2, 3, 4}, {255, 0, 0, 255}});
  file.texture(png, {{"wrapS", 33071}});
  Json square = file.floor_square();
  square["mode"] = 5;
  square["attributes"]["COLOR_0"] = square["targets"][0]["POSITION"] =
      square["attributes"]["POSITION"];
  square["material"] =
      file.add("materials", Json::parse(R"({"alphaMode": "MASK", "emissiveTexture": {"index": 0,
      "extensions": {"KHR_texture_transform": {"offset": [1, 2], "rotation": 1, "texCoord": 0}}}})"));
  file.json["accessors"][square["attributes"]["POSITION"].get<std::size_t>()]
           ["sparse"] = Json::parse(
      R"({"count": 2, "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 0}})");
  file.object(square, {{"weights", Json::array({0.5})},
                       {"matrix", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1}}});
  return {file.glb(), file.gltf("data.bin") + std::string(separator) + file.buffer, png};
}

void tiled(std::string_view input) {
  ScenarioOptions options = bare();
  options.content = tiled_file("kinds.toml") + R"(
    [map.m]
    file = "maps/map.tmx"
    [object.chest]
    inventory = { slots = 2 }
    health = { max = 9 }
    [projectile.round]
    [item.magnum]
    gun = { magazine = 2, cooldown = 1 }
    [item.banana]
    [item.knife])";
  options.map = "own:m";
  options.files["maps/map.tmx"] = take_part(input);
  options.files["tiles.tsx"] = options.files["tiles.tsj"] = take_part(input);
  options.files["gun.tx"] = take_part(input);
  options.files["tiles.png"] = tiled_file("tiles.png");
  const auto game = try_start(options);
  if (!game) return;
  must(decode_catalog(encode(game->world().resource<Catalog>())));
  for (const Area& start : game->world().resource<OpenMap>().starts)
    PATINA_ASSERT(is_open(game->world().resource<TileMap>(), start));
  Actor& ada = game->connect({.name = "ada"});
  game->step(5);
  fidget(*game, ada);
}

Seeds tiled_seeds() {
  Seeds seeds;
  for (const auto& map :
       std::filesystem::directory_iterator(PATINA_FUZZ_DIR "/../tiled/pack/maps")) {
    const std::string name = map.path().filename();
    seeds.push_back(fmt::format("{1}{0}{2}{0}{3}", separator, tiled_file("maps/" + name),
                                tiled_file(name == "csv.tmj" ? "tiles.tsj" : "tiles.tsx"),
                                tiled_file("gun.tx")));
  }
  return seeds;
}

}  // namespace patina::fuzz

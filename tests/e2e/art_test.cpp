// What the graphics driver makes of materials, joints and lights.

#include <gmock/gmock.h>

#include "client/view/camera.hpp"
#include "tests/art_kit/gltf_builder.hpp"
#include "tests/e2e/desktop.hpp"
#include "tests/process_kit/server_process.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

using Json = GltfBuilder::Json;

// With the player at (20.5, 20.5), on a white floor.
class Showroom {
 public:
  Showroom() { pack.write("pack.toml", "name = 'showroom'\nrequires = ['base']"); }

  void expect_colors(const std::string& content,
                     const std::vector<std::pair<glm::vec3, Color>>& expected) {
    pack.write("room.toml", R"(
      tile.white.color = "#ffffff"
      [map.room]
      size = [40, 40]
      starts = [{ x = 20, y = 20 }]
      tiles.open = "white"
    )" + content);
    ServerProcess server({{"--pack", pack.path(), "--map", "room"}});
    const Process client(desktop_.player(server.address(), "ada"));
    const Camera camera({20.5, 20.5, 0.95}, desktop_.size());
    std::string faults;
    const bool matches = desktop_.eventually_shows([&](const Screenshot& screen) {
      faults.clear();
      for (const auto& [point, color] : expected) {
        const glm::ivec2 at = camera.pixel_of(point);
        const int index = at.y * screen.size.x + at.x;
        const auto [r, g, b] = screen.pixels.at(static_cast<std::size_t>(index));
        if (std::max({std::abs(r - color.r), std::abs(g - color.g), std::abs(b - color.b)}) > 16)
          faults += fmt::format("({}, {}) is {} {} {}\n", point.x, point.y, r, g, b);
      }
      return faults.empty();
    });
    EXPECT_TRUE(matches) << faults;
  }

  TempFolder pack;

 private:
  Desktop desktop_;
};

// A square of 2 m, just above the floor.
std::string square_of(const char* material, const std::vector<float>& colors = {}) {
  GltfBuilder file;
  Json primitive = file.floor_square();
  file.texture(png_of(1, 1, {{0, 255, 0, 128}}));
  primitive["material"] = file.add("materials", Json::parse(material));
  if (!colors.empty()) primitive["attributes"]["COLOR_0"] = file.floats("VEC3", colors);
  file.object(primitive, {{"translation", {0, 0.01, 0}}});
  return file.glb();
}

TEST(ArtOnScreen, MaterialsAndJointsShowAsTheFileSays) {
  Showroom room;
  room.pack.write("painted.glb", square_of("{}", {1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0}));
  room.pack.write(
      "glass.glb",
      square_of(
          R"({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})"));
  room.pack.write(
      "cut.glb",
      square_of(
          R"({"alphaMode": "MASK", "alphaCutoff": 0.75, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})"));
  room.pack.write("figure.glb", skinned_figure().glb());
  room.expect_colors(R"(
    decorations = [{ model = "painted", at = [16, 21] }, { model = "glass", at = [18.5, 23] }, { model = "cut", at = [21, 23] },
                   { model = "figure", at = [23, 21], facing = 270 }]
    [model]
    painted.file = "painted.glb"
    glass.file = "glass.glb"
    cut.file = "cut.glb"
    figure = { file = "figure.glb", clips.idle = "Rise" })",
                     {{{16, 21, 0}, {255, 0, 0}},
                      {{18.5, 23, 0}, {127, 255, 127}},
                      {{21, 23, 0}, {255, 255, 255}},
                      {{23.3, 21, 3.3}, {152, 152, 152}},
                      {{23.3, 21, 0.4}, {255, 255, 255}}});
}

TEST(ArtOnScreen, InTheDarkOnlyEmissionAndLightsShowAndWallsCastShadows) {
  Showroom room;
  room.pack.write("sign.glb", square_of(R"({"emissiveFactor": [0, 0, 1]})"));
  room.expect_colors(R"(
    mood = "night"
    walls = [{ x = 23, y = 18, height = 2 }]
    decorations = [{ model = "sign", at = [15, 21.5] }, { light = { radius = 6, color = "#ff0000", intensity = 4 }, at = [21.5, 19] }]
    [mood.night]
    ambient = "#000000"
    [model.sign]
    file = "sign.glb")",
                     {{{15, 21.5, 0}, {0, 0, 255}},
                      {{18.3, 19, 0}, {255, 0, 0}},
                      {{24.7, 19, 0}, {0, 0, 0}},
                      {{15, 19.5, 0}, {0, 0, 0}}});
}

}  // namespace
}  // namespace patina

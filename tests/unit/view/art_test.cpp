// A pack's own art, from its files through a real server and client to the frame.

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "client/view/game_view.hpp"
#include "tests/art_kit/gltf_builder.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

// One player's screen.
class Watched : public Scenario {
 public:
  Watched(std::string content, Files files, std::string map = "empty")
      : Scenario({.content = std::move(content),
                  .files = std::move(files),
                  .map = std::move(map),
                  .server = {.client_bytes_per_second = 1'000'000}}) {
    run_until([&] { return ada.client.state() == Client::State::playing; });
    teleport(ada, {10.5, 10.5});
    load();
  }

  // Until all of the present catalog's files are shown.
  void load() {
    run(500ms);
    run_until([&] { return assets_.bytes_missing() == 0; });
    loader.follow(ada.client.catalog());
    view_.emplace(ada.client.catalog(), &assets_, &loader);
    loader.catch_up();
    after(100ms);
    EXPECT_THAT(loader.take_warnings(), IsEmpty());
  }

  // Draws a frame in each tick, and gives the last.
  const Frame& after(Time time) {
    for (const Time end = now() + time; now() < end;) {
      step();
      frame.start({1280, 720});
      view_->draw(*context_of(ada.client, now()), std::exchange(ada.cues, {}), {}, frame);
    }
    return frame;
  }

  // How far its clips have moved the one skinned figure.
  [[nodiscard]] glm::vec3 figure_offset() const { return frame.solids.joints.at(0)[3]; }

 private:
  Assets assets_{""};
  std::optional<GameView> view_;

 public:
  Actor& ada = connect({.name = "ada"}, &assets_);
  ModelLoader loader{assets_, WorkerThread::Pace::by_hand};
  Frame frame;
};

std::size_t instances_in(const Solids& solids) {
  std::size_t count = 0;
  for (const auto& [surface, instances] : solids.by_surface) count += instances.size();
  return count;
}

constexpr const char* figure = R"(
  [model.figure]
  file = "figure.glb"
  clips = { idle = "Rise", walk = "Slide", death = "Fall", use = "Reach" }
  joints = { hand = "hand", head = "hand", upper_body = "hand" }
  [model.dot]
  solids = [{ shape = "cone" }]
  [item.stick]
  melee = { damage = 1 }
  look.ground = "dot"
  [item.hat]
  wearable = { slot = "head" }
  look.ground = "dot"
  [character.dummy]
  walker = { speed = 1 }
  health = { max = 1 }
  equipment = ["head"]
  look.ground = "figure"
)";

Watched as_figure() {
  return {figure + std::string("[patch.player]\nequipment = ['head']\nlook.ground = 'figure'"),
          {{"figure.glb", skinned_figure().glb()}}};
}

TEST(Clips, StandingWalkingAndDyingChooseThemAndEachFadesIntoTheNext) {
  Watched game = as_figure();
  EXPECT_NEAR(game.figure_offset().z, 1, 1e-3);

  game.ada.walk({1, 0});
  bool has_blended = false;
  for (int frames = 0; frames < 15; ++frames) {
    game.after(1ms);
    has_blended = has_blended || (game.figure_offset().x > 0.1 && game.figure_offset().z > 0.1);
  }
  EXPECT_TRUE(has_blended);
  EXPECT_NEAR(game.figure_offset().x, 1, 1e-3);

  game.ada.stop();
  game.set(game.ada, "health", 0);
  game.after(2s);
  EXPECT_NEAR(game.figure_offset().z, -1, 1e-3);
}

TEST(Clips, WhatIsHeldOrWornFollowsItsJointAtItsOwnSize) {
  Watched game = as_figure();
  game.give(game.ada, "stick");
  game.value(fmt::format("request ada wear {}", raw(game.give(game.ada, "hat"))));
  const auto expect_both_at = [](const Frame& frame, glm::vec3 place) {
    ASSERT_EQ(frame.solids.of(Shape::cone).size(), 2);
    for (const Instance& item : frame.solids.of(Shape::cone)) {
      EXPECT_LT(glm::distance(glm::vec3(item.transform[3]), place), 0.02F);
      EXPECT_NEAR(item.transform[0].x, 1, 1e-3);
    }
  };
  expect_both_at(game.after(500ms), {10.5, 10.5, 2});
  game.ada.use();
  expect_both_at(game.after(500ms), {11.5, 10.5, 1});
  expect_both_at(game.after(1s), {10.5, 10.5, 2});
}

TEST(Clips, OneWhoAttacksWhileWalkingKeepsItsLegsGoing) {
  Watched game = as_figure();
  game.give(game.ada, "stick");
  game.ada.walk({1, 0});
  game.after(500ms);
  game.ada.use();
  const Frame& frame = game.after(400ms);
  EXPECT_NEAR(game.figure_offset().x, 1, 1e-3);
  const auto body = static_cast<float>(game.ada.client.drawn(game.ada.view_of(game.ada)).at.x);
  EXPECT_NEAR(frame.solids.of(Shape::cone).at(0).transform[3].x - body, 2, 0.02);
}

TEST(Clips, WhatIsRemovedAtItsDeathPlaysItAndThenGoes) {
  Watched game(figure, {{"figure.glb", skinned_figure().glb()}});
  const EntityId dummy = game.spawn("dummy", {13, 10});
  game.after(300ms);
  game.set(dummy, "health", 0);
  EXPECT_EQ(instances_in(game.after(2s).solids), 1);
  EXPECT_FALSE(game.ada.sees(dummy));
  EXPECT_NEAR(game.figure_offset().z, -1, 1e-3);
  EXPECT_EQ(instances_in(game.after(5s).solids), 0);
}

TEST(Clips, TheShippedPeopleSwingTheirLegsOnlyWhileTheyWalk) {
  Watched game("", {});
  const auto feet_apart = [&] {
    std::vector<float> places;
    for (const Instance& box : game.after(1ms).solids.of(Shape::box)) {
      if (box.color == Color{0x2b, 0x2f, 0x38} && box.transform[3].z < 0.5F)
        places.push_back(box.transform[3].x);
    }
    return std::abs(places.at(0) - places.at(1));
  };
  EXPECT_EQ(feet_apart(), 0);
  game.ada.walk({1, 0});
  float widest = 0;
  for (int frames = 0; frames < 30; ++frames) widest = std::max(widest, feet_apart());
  EXPECT_GT(widest, 0.4F);
}

TEST(ModelFiles, APictureIsHeldOnceHoweverManyUseItAndAReloadImportsOnlyWhatChanged) {
  const std::string png = png_of(64, 64, {{1, 2, 3, 255}});
  const auto cubes = [](const GltfBuilder::Json& image, int count) {
    GltfBuilder file;
    file.add("textures", {{"source", file.add("images", image)}});
    for (int cube = 0; cube < count; ++cube) {
      auto primitive = file.floor_square();
      primitive["material"] =
          file.add("materials", {{"pbrMetallicRoughness", {{"baseColorTexture", {{"index", 0}}}}}});
      file.object(primitive);
    }
    return file.glb();
  };
  Watched game("model.a.file = 'a.glb'\nmodel.b.file = 'Deep\\B.glb'",
               {{"a.glb", cubes({{"uri", "one.png"}}, 40)},
                {"deep/b.glb", cubes({{"uri", "../Two.PNG"}}, 1)},
                {"one.png", png},
                {"two.png", png}});
  const auto surfaces = [&](const char* name) {
    const auto& models = game.ada.client.catalog().models;
    return game.loader
        .find(static_cast<ModelId>(std::ranges::find(models, name, &Model::name) - models.begin()))
        ->surfaces;
  };
  const auto a = surfaces("own:a");
  ASSERT_EQ(a.size(), 40);
  for (const auto& surface : a)
    EXPECT_EQ(surface->material.texture.picture, surfaces("own:b")[0]->material.texture.picture);

  game.edit("two.png", png_of(1, 1, {{}}));
  game.value("reload");
  game.load();
  EXPECT_EQ(surfaces("own:a"), a);
  EXPECT_EQ(surfaces("own:b")[0]->material.texture.picture->width, 1);
  game.edit("two.png", png.substr(0, 50));
  EXPECT_THAT(game.error("reload"),
              HasSubstr("has a texture, '../Two.PNG', that is a damaged picture"));
}

TEST(ModelFiles, CheckNamesAClipOrJointThatWouldNeverShow) {
  for (const auto& [keys, why] :
       {std::pair{"clips.idle = 'Rize'", "model.m.file: the file 'f.glb' has no clip 'Rize'"},
        {"clips.wlak = 'Rise'", "(did you mean 'walk'?)"},
        {"joints.hnad = 'hand'", "(did you mean 'hand'?)"},
        {"[item.i]\nlook.stance = 'aim'", "is not a key of any model's 'clips'"}}) {
    EXPECT_THAT(content_errors(fmt::format("[model.m]\nfile = 'f.glb'\n{}", keys),
                               {{"f.glb", skinned_figure().glb()}}),
                HasSubstr(why));
  }
}

TEST(ModelFiles, LooksThatWouldFillAClientsMemoryAreRefused) {
  GltfBuilder glass;
  auto pane = glass.triangle();
  pane["material"] = glass.add("materials", {{"alphaMode", "BLEND"}});
  for (int count = 0; count < 1000; ++count) glass.object(pane);
  const auto errors_with = [&](int items) {
    std::string content = "model.m.file = 'f.glb'\n";
    for (int number = 0; number < items; ++number) {
      content += fmt::format("item.i{}.look.ground = [{}]\n", number,
                             fmt::join(std::vector<std::string>(64, "'m'"), ","));
    }
    return content_errors(content, {{"f.glb", glass.glb()}});
  };
  EXPECT_EQ(errors_with(7), "");
  EXPECT_THAT(errors_with(8), HasSubstr("over 2000000 parts"));
}

std::string ogg_of(std::string_view first_packet) {
  return "OggS" + std::string(24, '\0').append(first_packet);
}

TEST(SoundFiles, OggMustBeVorbis) {
  EXPECT_THAT(content_errors("sound.s.file = 's.ogg'", {{"s.ogg", ogg_of("OpusHead")}}),
              HasSubstr("is not a WAV or Ogg Vorbis sound"));
}

constexpr const char* cellar = R"(
  [tile.moss]
  texture = "moss.png"
  [tile.brick]
  kind = "wall"
  color = "#804020"
  [model.urn]
  solids = [{ shape = "cone" }]
  [sound.tune]
  file = "tune.ogg"
  [mood.dark]
  ambient = "#000000"
  sky = "#010203"
  music = "tune"
  [map.cellar]
  size = [60, 20]
  paint = [{ tile = "moss", x = 12, y = 10, width = 2 }, { tile = "brick", x = 8, y = 10 }]
  decorations = [{ model = "urn", at = [11, 12] }, { model = "urn", at = [55, 12] }]
  zones = [{ name = "east", x = 30, y = 0, width = 30, height = 20 }]
  zone_moods = { east = "dark" }
  walls = [{ x = 42, y = 9 }]
)";

Watched in_cellar() {
  return {cellar,
          {{"moss.png", png_of(2, 2, {{0, 200, 0, 255}})}, {"tune.ogg", ogg_of("\x01vorbis")}},
          "cellar"};
}

TEST(Scenery, TilesAndDecorationAreDrawnAndAreNoEntities) {
  Watched game = in_cellar();
  const Frame& frame = game.after(100ms);
  ASSERT_EQ(frame.ground.by_surface.size(), 1);
  const auto& [moss, squares] = *frame.ground.by_surface.begin();
  EXPECT_EQ(moss->material.texture.picture->rgba.at(1), 200);
  ASSERT_EQ(squares.size(), 2);
  EXPECT_EQ(glm::vec3(squares[0].transform[3]), glm::vec3(12.5, 10.5, 0));
  EXPECT_EQ(std::ranges::count(frame.tiles, glm::vec2(12, 10)), 0);
  EXPECT_EQ(instances_in(frame.solids), 2) << "the brick's top and its sides";
  EXPECT_EQ(frame.solids.of(Shape::cone).size(), 1);
  EXPECT_EQ(game.ada.client.mirror().entities().size(), 1);
}

TEST(Scenery, InADarkZoneOnlyWhatATorchLightsIsNamed) {
  Watched game = in_cellar();
  EXPECT_EQ(game.frame.atmosphere.ambient, glm::vec3(1));
  EXPECT_FALSE(game.frame.music);
  game.teleport(game.ada, {40.5, 10.5});
  for (const auto& [type, y] : {std::pair{"goblin", 12.5}, {"orc", 8.5}})
    game.value(fmt::format("input {} move 0 0", raw(game.spawn(type, {44.5, y}))));
  const auto names = [&](const char* label) {
    return std::ranges::count(game.after(1s).labels.texts, label, &Text::words);
  };
  EXPECT_EQ(names("Goblin"), 0);
  EXPECT_EQ(game.frame.atmosphere.ambient, glm::vec3(0));
  EXPECT_EQ(game.frame.sky, (Color{1, 2, 3}));
  EXPECT_TRUE(game.frame.music);

  game.give(game.ada, "torch");
  EXPECT_EQ(names("Goblin"), 1);
  EXPECT_EQ(names("Orc"), 0) << "in the wall's shadow";
}

}  // namespace
}  // namespace patina

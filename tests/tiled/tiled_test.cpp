// Maps from Tiled: what they mean, their faults, and edits to them while people play.

#include <filesystem>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "server/content/files.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/space/space.hpp"
#include "server/replay/playback.hpp"
#include "server/replay/recorder.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using testing::HasSubstr;

Files sample_files() {
  Files files;
  for (const auto& entry : fs::recursive_directory_iterator(PATINA_TILED_PACK)) {
    if (entry.is_regular_file())
      files[entry.path().lexically_relative(PATINA_TILED_PACK)] = read_bytes(entry.path()).value();
  }
  return files;
}

std::string map_from(const std::string& file) {
  return fmt::format("map.m.file = 'maps/{}'", file);
}

std::string rows_of(const TileMap& tiles, int floor) {
  std::string rows;
  for (int y = tiles.size().height - 1; y >= 0; --y) {
    for (int x = 0; x < tiles.size().width; ++x)
      rows += std::string_view(" .#~^v=")[raw(tiles.tile(x, y, floor))];
    rows += '|';
  }
  return rows;
}

EntityId first_of(Scenario& game, const std::string& type) {
  const std::vector<EntityId> ids = game.world().entities().all();
  const auto found = std::ranges::find(ids, "base:" + type,
                                       [&](EntityId id) { return game.world().type_of(id).name; });
  return found != ids.end() ? *found : EntityId::none;
}

class Encodings : public testing::TestWithParam<const char*> {};

INSTANTIATE_TEST_SUITE_P(Tiled, Encodings,
                         testing::Values("csv.tmx", "xml.tmx", "base64.tmx", "gzip.tmx", "zlib.tmx",
                                         "zstd.tmx", "infinite.tmx", "csv.tmj", "zlib.tmj",
                                         "infinite.tmj", "embedded.tmj"));

TEST_P(Encodings, EachGivesTheSameMap) {
  Scenario game({.content = map_from(GetParam()), .files = sample_files(), .map = "m"});
  const auto& tiles = game.world().resource<TileMap>();
  EXPECT_EQ(rows_of(tiles, 0), "########|#.....^#|#..=...#|#......#|#......#|########|");
  EXPECT_EQ(rows_of(tiles, 1), "        |     .v |     ~. |        |        |        |");

  const auto& map = game.world().resource<OpenMap>();
  EXPECT_EQ(map.starts, (std::vector<Area>{{1, 1, 2, 1}}));
  ASSERT_EQ(map.zones.size(), 2);
  EXPECT_EQ(map.zones[0].name, "nook");
  EXPECT_EQ(map.zones[0].area, (Area{1, 3, 1, 1}));
  EXPECT_EQ(map.zones[1].area, (Area{1, 4, 2, 1}));

  const EntityId chest = first_of(game, "chest");
  EXPECT_EQ(whereabouts(game.world(), chest), (Ground{{5.5, 1.5}, 0, Angle::from_degrees(270)}));
  EXPECT_EQ(game.text(chest, "label"), "Tom's <box>");
  EXPECT_EQ(game.number(chest, "health"), 7);
  EXPECT_EQ(game.number(chest, "carried"), 2);
  const EntityId gun = first_of(game, "magnum");
  EXPECT_EQ(whereabouts(game.world(), gun), (Ground{{5.5, 4.5}, 1}))
      << "a tile object, from a template";
  EXPECT_EQ(game.number(gun, "loaded"), 1);

  const Scenery& scenery = game.world().resource<Catalog>().scenery;
  const TileLayer turned = scenery.stacks.at(raw(tiles.style(1, 1, 0)) - 1U).layers.at(0);
  EXPECT_EQ(turned.flips, tile_flips::diagonal | tile_flips::horizontal);
  const TileTexture picture = scenery.tile_looks[raw(turned.look)].top.value_or(TileTexture());
  EXPECT_EQ(std::tuple(picture.x, picture.y, picture.width), std::tuple(19, 1, 16));
  ASSERT_EQ(scenery.decorations.size(), 2);
  EXPECT_TRUE(scenery.decorations[0].model);
  EXPECT_EQ(scenery.decorations[1].light.value_or(PointLight()).color, (Color{255, 128, 0}));
  EXPECT_FALSE(scenery.floors.at(0).mood);
  EXPECT_TRUE(scenery.floors.at(1).mood);
  EXPECT_EQ(scenery.mood_areas.size(), 2);
}

TEST(Tiled, AnErrorNamesTheLayerAndTheObject) {
  constexpr const char* chest = "layer 'Things', object 2 'Box': ";
  for (const auto& [file, before, after, where, why] : std::vector<std::array<std::string, 5>>{
           {"maps/csv.tmx", "\"chest\"", "\"chets\"", std::string("csv.tmx:16: ") + chest,
            "(did you mean 'chest'?)"},
           {"maps/csv.tmx", "\"health\"", "\"helth\"", chest, "unknown field 'helth'"},
           {"maps/csv.tmx", "value=\"7\"", "value=\"700\"", chest, "700 is out of range"},
           {"maps/csv.tmx", "banana, knife", "banana, table", chest, ""},
           {"maps/csv.tmx", "x=\"96\" y=\"64\"", "x=\"128\" y=\"64\"", chest, "is in a wall"},
           {"maps/csv.tmx", "\"radius\"", "\"radious\"", "object 5", "'radious' means nothing"},
           {"maps/csv.tmx", "name=\"Nook\" ", "", "object 3", "a zone needs a name"},
           {"maps/csv.tmx", "Floor 1", "Floor 2", "csv.tmx:2", "floor 1 has no tiles"},
           {"maps/csv.tmx", "Floor 1", "Floor 2 walls", "csv.tmx:2", "floor 1 has no tiles"},
           {"maps/csv.tmx", "orthogonal", "isometric", "csv.tmx:2",
            "set its orientation to Orthogonal"},
           {"maps/csv.tmx", "3,3,3,", "3,99,3,", "layer 'Ground'", "has no tile 98"},
           {"maps/csv.tmx", "3,3,3,", "3,3,", "layer 'Ground'",
            "has 47 tiles, and its size needs 48"},
           {"maps/csv.tmx", "../tiles.tsx", "../../tiles.tsx",
            "csv.tmx:", "outside the pack's folder"},
           {"maps/csv.tmx", "</map>", "", "csv.tmx:", "is not XML"},
           {"tiles.tsx", "\"brick\"", "\"brik\"", "layer 'Ground': tile 2 of the tileset 'tiles'",
            "(did you mean 'brick'?)"}}) {
    Files files = sample_files();
    std::string& text = files.at(file);
    ASSERT_THAT(text, HasSubstr(before));
    text.replace(text.find(before), before.size(), after);
    EXPECT_THAT(content_errors(map_from("csv.tmx"), files),
                testing::AllOf(HasSubstr(where), HasSubstr(why)))
        << after;
  }
}

TEST(Tiled, ASmallFileCannotClaimAHugeMap) {
  Files files = sample_files();
  Json map = Json::parse(files.at("maps/zlib.tmj"));
  map["layers"][0].update({{"width", 8192}, {"height", 8192}});
  files["maps/zlib.tmj"] = map.dump();
  EXPECT_THAT(content_errors(map_from("zlib.tmj"), files),
              HasSubstr("may have 16777216 tiles together"));
}

TEST(Tiled, ARecordingHoldsTheMapAndItsTilesets) {
  TempFolder folder;
  const fs::path recording = folder.path() / "game.replay";
  std::string hash;
  {
    Scenario game({.content = map_from("zstd.tmx"), .files = sample_files(), .map = "m"});
    const auto recorder = Recorder::start(recording, game.simulation(), nullptr).value();
    game.join("ada", {1.5, 1.5}).walk({1, 1});
    game.run(1s);
    hash = game.value("hash");
    ASSERT_TRUE(recorder->finish());
  }
  auto playback = Playback::open(recording, {}).value();
  ASSERT_TRUE(playback->run());
  EXPECT_THAT(playback->simulation().command("hash").value().json, HasSubstr(hash));
}

// The map is saved again while Ada is on it.
class Saving : public testing::Test {
 protected:
  Json& object(int id) {
    Json& objects = map["layers"][1]["objects"];
    return *std::ranges::find(objects, id, [](const Json& entry) -> int { return entry["id"]; });
  }
  void save() {
    const std::uint64_t before = game.simulation().fingerprint_of_files();
    game.edit("maps/csv.tmj", map.dump(++saves_));
    EXPECT_NE(game.simulation().fingerprint_of_files(), before);
    game.value("reload");
    game.run(500ms);
    EXPECT_TRUE(game.in_sync(ada));
    EXPECT_EQ(rows_of(ada.client.map(), 0), rows_of(game.world().resource<TileMap>(), 0));
  }

  Json map = Json::parse(sample_files().at("maps/csv.tmj"));
  Scenario game{{.content = map_from("csv.tmj"), .files = sample_files(), .map = "m"}};
  Actor& ada = game.join("ada", {1.5, 1.5});
  EntityId chest = first_of(game, "chest");

 private:
  int saves_ = 0;
};

TEST_F(Saving, AnObjectFollowsItsPlaceAndPropertiesUnlessPlayHasMovedIt) {
  game.set(chest, "health", 3);
  object(2)["x"] = 80;
  for (Json& property : object(2)["properties"]) {
    if (property["name"] == "label") property["value"] = "Moved";
  }
  map["layers"][0]["data"][4 * 8 + 5] = 3;
  save();
  EXPECT_EQ(game.position(chest), (Vec2{4.5, 1.5}));
  EXPECT_EQ(game.text(chest, "label"), "Moved");
  EXPECT_EQ(game.number(chest, "health"), 3);
  EXPECT_EQ(ada.client.map().tile(5, 1, 0), Tile::wall);

  game.teleport(chest, {5.5, 2.5});
  object(2)["x"] = 64;
  save();
  EXPECT_EQ(game.position(chest), (Vec2{5.5, 2.5}));
  EXPECT_EQ(game.count("chest"), 1);
}

TEST_F(Saving, ADeletedObjectGoesOnlyIfItIsEmptyAndUndoingThatDoublesNothing) {
  map["layers"][1]["objects"].push_back({{"id", 9}, {"class", "chair"}, {"x", 72}, {"y", 24}});
  save();
  const Json whole = map;
  map["layers"][1]["objects"].erase(1);
  map["layers"][1]["objects"].erase(map["layers"][1]["objects"].size() - 1);
  save();
  EXPECT_EQ(game.count("chair"), 0);
  EXPECT_EQ(game.count("chest"), 1);
  map = whole;
  save();
  for (const char* type : {"chair", "chest", "banana", "knife"})
    EXPECT_EQ(game.count(type), 1) << type;
}

TEST_F(Saving, OfTwoAlikeTheOneThatWasMovedMovesAndTheOtherGoes) {
  Json& objects = map["layers"][1]["objects"];
  objects.push_back({{"id", 9}, {"class", "chair"}, {"x", 56}, {"y", 24}});
  save();
  const EntityId deleted = first_of(game, "chair");
  objects.push_back({{"id", 10}, {"class", "chair"}, {"x", 88}, {"y", 24}});
  save();
  object(10)["y"] = 40;
  objects.erase(objects.size() - 2);
  save();
  EXPECT_FALSE(game.world().alive(deleted));
  EXPECT_EQ(game.position(first_of(game, "chair")), (Vec2{5.5, 3.5}));
}

TEST_F(Saving, AnEditThatAnEntityDoesNotFollowIsAWarning) {
  Json& objects = map["layers"][1]["objects"];
  objects.push_back({{"id", 9}, {"class", "bat"}, {"x", 56}, {"y", 24}});
  save();
  const EntityId bat = first_of(game, "bat");
  game.teleport(bat, game.position(ada));
  game.run(1s);
  ASSERT_EQ(on_ground(game.world(), bat), nullptr);
  object(9)["x"] = 72;
  object(2)["properties"] = Json::array();
  save();
  EXPECT_THAT(game.simulation().warnings(),
              testing::IsSupersetOf({HasSubstr("keeps the value of its field 'label'"),
                                     HasSubstr("stays where it is")}));
}

TEST_F(Saving, ATileObjectIsWhereTiledDrawsItAndIgnoresItsTilesKind) {
  map["tilesets"].push_back(Json::parse(R"({"firstgid": 100, "tilewidth": 16, "tileheight": 16,
    "tileoffset": {"x": 16, "y": 0}, "tiles": [{"id": 0, "class": "wall",
    "properties": [{"name": "kind", "value": "wall"}]}]})"));
  map["layers"].push_back(Json::parse(R"({"name": "Floor 0 chairs", "type": "objectgroup",
    "class": "chair", "objects": [{"gid": 100, "x": 48, "y": 32, "width": 16, "height": 16}]})"));
  map["layers"].push_back(Json::parse(R"({"type": "imagelayer",
    "properties": [{"name": "Ignore", "value": "true"}]})"));
  save();
  EXPECT_EQ(game.position(first_of(game, "chair")), (Vec2{4.5, 4.5}));
}

TEST_F(Saving, RowsThatAreAddedAtTheBottomLeaveEverythingWhereItWasOnTheMap) {
  const EntityId bat = game.spawn("bat", {4.5, 4.5});
  map["height"] = 16;
  save();
  EXPECT_EQ(ada.client.map().size().height, 16);
  EXPECT_EQ(game.position(ada), (Vec2{1.5, 11.5}));
  EXPECT_EQ(game.position(bat), (Vec2{4.5, 14.5}));
  EXPECT_EQ(game.position(chest), (Vec2{5.5, 11.5}));
  EXPECT_EQ(game.count("chest"), 1);
}

}  // namespace
}  // namespace patina

#include "client/view/game_view.hpp"

#include <algorithm>

#include <gtest/gtest.h>

#include "client/view/hud/labels.hpp"
#include "client/view/hud/readouts.hpp"
#include "client/view/hud/slots.hpp"
#include "client/view/palette.hpp"

namespace patina {
namespace {

constexpr glm::ivec2 view_window{1280, 720};
constexpr Color rust{115, 56, 20};
constexpr Color steel{200, 210, 220};
constexpr Color pad_color{1, 2, 250};
constexpr TypeId person{0};
constexpr TypeId gun{1};
constexpr TypeId stand{2};
constexpr TypeId fruit{3};

using State = std::vector<std::pair<std::string, Value>>;

// A gun is a cylinder on the ground, a sphere in the hand and a cone in the inventory. A fruit is a
// sphere, or a cone once it is used up. Everything else is made of boxes.
Catalog test_catalog() {
  Catalog catalog;
  for (const char* name : {"name", "selected", "health", "max_health", "used", "ready",
                           "reload_start", "reload_end", "use", "loaded", "spare", "stock",
                           "base:rusty", "pouch.base:9mm", "durability", "purse", "purse.gold"}) {
    catalog.keys.push_back({static_cast<Key>(catalog.keys.size() + 1), name});
  }
  catalog.assign(Role::name, catalog.key("name"));
  catalog.assign(Role::selected_slot, catalog.key("selected"));
  catalog.assign(Role::health, catalog.key("health"));
  catalog.assign(Role::max_health, catalog.key("max_health"));
  catalog.assign(Role::use_cue, catalog.key("use"));
  catalog.meters = {{catalog.key("used"), catalog.key("ready")},
                    {catalog.key("reload_start"), catalog.key("reload_end"), Meter::Kind::progress,
                     "reloading", Emphasis::busy}};
  catalog.counters = {{catalog.key("pouch.base:9mm"), "9mm"}};
  for (const Shape shape : shapes)
    catalog.models.push_back({"", {{.shape = shape, .color = steel}}});
  const auto piece = [](Shape shape, std::optional<Gate> when = {}) {
    return Piece{.model = ModelId{raw(shape)}, .when = when};
  };
  const Key durability = catalog.key("durability");
  catalog.tints = {{catalog.key("base:rusty"), rust, "rusty"}};
  catalog.readouts = {{catalog.key("purse"), catalog.key("purse.gold"), "Gold"}};
  catalog.types = {
      {.ground = {piece(Shape::box)},
       .hand = {piece(Shape::box)},
       .slots = 3,
       .hands = {0.5, 0, 1}},
      {.label = "Gun",
       .item = true,
       .ground = {piece(Shape::cylinder)},
       .hand = {piece(Shape::sphere)},
       .inventory = {piece(Shape::cone)},
       .footprint = {4, 8},
       .counters = {catalog.key("loaded"), catalog.key("spare")},
       .muzzle = {2, 0, 0},
       .effects = {{.cue = catalog.key("use"), .sound = SoundId{}, .flash = true}}},
      {.pad = pad_color, .offer = Offer{gun, catalog.key("stock")}, .shows_stored = true},
      {.item = true,
       .ground = {piece(Shape::sphere, Gate{durability, 1, 100}),
                  piece(Shape::cone, Gate{durability, 0, 0})},
       .glyph = "%"}};
  return catalog;
}

bool is_brown(Color color) { return color.r > color.g * 3 / 2 && color.g > color.b * 2; }

glm::vec3 place_of(const Instance& instance) { return instance.transform[3]; }

const Text* find_text(const Overlay& overlay, std::string_view words) {
  const auto found = std::ranges::find(overlay.texts, words, &Text::words);
  return found != overlay.texts.end() ? &*found : nullptr;
}

class GameViewTest : public testing::Test {
 protected:
  EntityId add(TypeId type, Location location, const State& state = {}) {
    const EntityId id{++last_id_};
    apply({id, type, location}, state);
    return id;
  }

  void set(EntityId id, const State& state) { apply({id}, state); }

  const Frame& draw(const std::vector<Cue>& cues = {}) {
    frame_.start(view_window);
    ViewContext context{catalog,
                        map,
                        mirror_,
                        *mirror_.find(me),
                        tick,
                        seconds,
                        [](const Mirrored& entity) { return std::get<Ground>(entity.location); },
                        foresight_};
    context.map_hidden = map_hidden;
    view_.draw(context, cues, {.hints = hints_}, frame_);
    return frame_;
  }

  // The last patch of a colour in the HUD.
  std::optional<Rect> hud_patch(Color color, std::uint8_t opacity = 255) {
    std::optional<Rect> found;
    for (const Patch& patch : draw().hud.patches) {
      if (patch.color == color && patch.opacity == opacity) found = patch.rect;
    }
    return found;
  }

 private:
  void apply(Record record, const State& state) {
    for (const auto& [name, value] : state) record.changes.set(catalog.key(name), value);
    ASSERT_TRUE(mirror_.apply({.records = {record}}, catalog));
  }

  std::uint64_t last_id_ = 0;
  Mirror mirror_;
  Frame frame_;

 protected:
  const Catalog catalog = test_catalog();
  TileMap map{{100, 100, 2}};
  bool map_hidden = false;
  double tick = 100;
  double seconds = 0;
  const EntityId me = add(person, Ground{{50, 50}}, {{"name", "ada"}});

 private:
  Foresight foresight_{catalog};
  GameView view_{catalog};
  std::vector<Hint> hints_{{"Q", "drop"}};
};

TEST_F(GameViewTest, AReadoutIsShownWhileItsComponentIsThere) {
  EXPECT_EQ(find_text(draw().hud, "Gold"), nullptr);
  set(me, {{"purse", true}});
  EXPECT_NE(find_text(draw().hud, "Gold"), nullptr);
  set(me, {{"purse.gold", 1250.0}});
  EXPECT_NE(find_text(draw().hud, "1250"), nullptr);
}

TEST(Download, HasABarUntilNothingIsMissing) {
  Frame frame;
  frame.start(view_window);
  draw_download(0, 4'000'000, frame);
  EXPECT_TRUE(frame.hud.patches.empty());
  draw_download(3'000'000, 4'000'000, frame);
  EXPECT_NE(find_text(frame.hud, "Downloading models and sounds: 25% of 4.0 MB"), nullptr);
  const auto& patches = frame.hud.patches;
  EXPECT_FLOAT_EQ(patches.back().rect.size().x * 4, patches[patches.size() - 2].rect.size().x);
}

TEST_F(GameViewTest, TheMinimapShowsKnownTilesAndTheGlyphsOfTheOwnFloorWithNorthUp) {
  EXPECT_FALSE(hud_patch(palette::wall));
  map.set_tile(45, 50, 0, Tile::wall);
  add(fruit, Ground{{50, 55}, 1});
  add(fruit, Stored{{me, 0}});
  EXPECT_EQ(find_text(draw().hud, "%"), nullptr);
  add(fruit, Ground{{50, 55}});
  const Rect wall = hud_patch(palette::wall).value();
  const Text* glyph = find_text(draw().hud, "%");
  ASSERT_NE(glyph, nullptr);
  EXPECT_GT(glyph->at.x, wall.high.x);
  EXPECT_LT(glyph->at.y, wall.low.y);
}

TEST_F(GameViewTest, TheMinimapHoldsAllOfAKnownLevelFromItsFarEnd) {
  map.set_tile(52, 50, 0, Tile::open);
  map.set_tile(6, 50, 0, Tile::wall);
  EXPECT_FALSE(hud_patch(palette::wall));
  map_hidden = true;
  EXPECT_TRUE(hud_patch(palette::wall));
  EXPECT_TRUE(hud_patch(palette::minimap_floor));
}

TEST_F(GameViewTest, AnItemIsShownByTheViewOfItsLocation) {
  add(gun, Ground{{53, 51}});
  add(gun, Equipped{{me, 0}});
  add(gun, Stored{{me, 2}});
  const Frame& frame = draw();

  ASSERT_EQ(frame.solids.of(Shape::cylinder).size(), 1);
  EXPECT_EQ(place_of(frame.solids.of(Shape::cylinder)[0]), glm::vec3(53, 51, 0));
  ASSERT_EQ(frame.solids.of(Shape::sphere).size(), 1);
  EXPECT_EQ(place_of(frame.solids.of(Shape::sphere)[0]), glm::vec3(50.5, 50, 1));
  const auto& pictures = frame.hud.pictures.of(Shape::cone);
  ASSERT_EQ(pictures.size(), 2);
  const glm::vec3 stored = place_of(pictures[1]);
  EXPECT_TRUE(slot_card(2, 3, view_window).contains({stored.x, -stored.y}));
}

TEST_F(GameViewTest, HandsTurnWithTheirCharacter) {
  add(gun, Equipped{{add(person, Ground{{53, 50}, 0, Angle::from_degrees(90)}), 0}});
  const glm::vec3 held_at = place_of(draw().solids.of(Shape::sphere).at(0));
  EXPECT_LT(glm::distance(held_at, {53, 50.5, 1}), 1e-4);
}

TEST_F(GameViewTest, ATintColoursOnlyTheItemThatHasIt) {
  const EntityId other = add(person, Ground{{53, 50}});
  add(gun, Ground{{48, 50}}, {{"base:rusty", true}});
  add(gun, Ground{{47, 50}});
  add(gun, Equipped{{other, 0}}, {{"base:rusty", true}});
  add(gun, Equipped{{me, 0}});
  const Frame& frame = draw();

  std::vector<float> brown_at;
  for (const Shape shape : shapes) {
    for (const Instance& instance : frame.solids.of(shape)) {
      if (instance.color == steel) continue;
      EXPECT_TRUE(is_brown(instance.color));
      brown_at.push_back(place_of(instance).x);
    }
  }
  EXPECT_EQ(brown_at, (std::vector<float>{53.5, 48}));
  EXPECT_NE(find_text(frame.labels, "Gun (rusty)"), nullptr);
}

TEST_F(GameViewTest, ATintedSlotHasExactlyTheTintsColourAndItsWord) {
  const EntityId item = add(gun, Stored{{me, 1}});
  EXPECT_FALSE(hud_patch(rust));
  EXPECT_EQ(find_text(draw().hud, "rusty"), nullptr);

  set(item, {{"base:rusty", true}});
  EXPECT_EQ(hud_patch(rust).value().low, slot_card(1, 3, view_window).low);
  EXPECT_NE(find_text(draw().hud, "rusty"), nullptr);
}

TEST_F(GameViewTest, ASlotShowsItsLabelCountersAndFootprint) {
  add(gun, Equipped{{me, 0}}, {{"spare", std::int64_t{6}}});
  EXPECT_NE(find_text(draw().hud, "Gun"), nullptr);
  EXPECT_NE(find_text(draw().hud, "0 / 6"), nullptr);
  const glm::vec2 picture = hud_patch(palette::text, 45).value().size();
  EXPECT_FLOAT_EQ(picture.x, 2 * picture.y);
}

TEST_F(GameViewTest, TheSelectedSlotIsMarked) {
  EXPECT_EQ(hud_patch(palette::accent).value().centre(), slot_card(0, 3, view_window).centre());
  set(me, {{"selected", std::int64_t{2}}});
  EXPECT_EQ(hud_patch(palette::accent).value().centre(), slot_card(2, 3, view_window).centre());
}

TEST_F(GameViewTest, ACooldownFillsABarThatGoesWhenTheItemIsReady) {
  add(gun, Equipped{{me, 0}}, {{"used", std::int64_t{90}}, {"ready", std::int64_t{130}}});
  const float quarter = hud_patch(palette::text).value().size().x;
  tick = 120;
  EXPECT_FLOAT_EQ(hud_patch(palette::text).value().size().x, 3 * quarter);
  tick = 130;
  EXPECT_FALSE(hud_patch(palette::text));
}

TEST_F(GameViewTest, AReloadIsShownWhileItLasts) {
  add(gun, Stored{{me, 1}},
      {{"reload_start", std::int64_t{90}}, {"reload_end", std::int64_t{110}}});
  EXPECT_NE(find_text(draw().hud, "reloading"), nullptr);
  EXPECT_TRUE(slot_card(1, 3, view_window).contains(hud_patch(palette::accent).value().centre()));
  tick = 110;
  EXPECT_EQ(find_text(draw().hud, "reloading"), nullptr);
}

TEST_F(GameViewTest, AShotFlashesAtTheShootersMuzzleForAMoment) {
  const EntityId other = add(person, Ground{{45, 50}});
  add(gun, Equipped{{other, 0}});
  add(gun, Equipped{{me, 0}});
  EXPECT_TRUE(draw({{catalog.key("stock"), other, gun}}).solids.of(Shape::cone).empty());

  const auto flames = draw({{catalog.key("use"), other, gun}}).solids.of(Shape::cone);
  ASSERT_FALSE(flames.empty());
  for (const Instance& flame : flames) {
    EXPECT_TRUE(flame.glows);
    EXPECT_LT(glm::distance(place_of(flame), {47.5, 50, 1}), 0.5);
  }
  seconds += 2 * Effects::flash_seconds;
  EXPECT_TRUE(draw().solids.of(Shape::cone).empty());
}

TEST_F(GameViewTest, ASoundIsFainterWithDistanceAndComesFromItsSide) {
  const auto heard_from = [&](Vec2 at, int floor) {
    return draw({{catalog.key("use"), {}, gun, to_pose({at, floor})}}).noises.at(0);
  };
  EXPECT_LT(heard_from({45, 50}, 0).pan, -0.2);
  EXPECT_GT(heard_from({55, 50}, 0).pan, 0.2);
  EXPECT_LT(heard_from({70, 50}, 0).volume, heard_from({55, 50}, 0).volume / 2);
  EXPECT_LT(heard_from({55, 50}, 1).volume, heard_from({55, 50}, 0).volume / 2);
  EXPECT_TRUE(draw().noises.empty());
}

TEST_F(GameViewTest, APadShowsWhatItOffersAndWhatItStores) {
  const EntityId pad = add(stand, Ground{{53, 50}});
  EXPECT_EQ(std::ranges::count(draw().pads, pad_color, &Patch::color), 2) << "a disc and its rim";
  EXPECT_TRUE(draw().solids.of(Shape::cylinder).empty());

  set(pad, {{"stock", std::int64_t{1}}});
  add(gun, Stored{{pad, 0}}, {{"base:rusty", true}});
  const auto wares = draw().solids.of(Shape::cylinder);
  ASSERT_EQ(wares.size(), 2);
  EXPECT_EQ(wares[0].color, steel);
  EXPECT_TRUE(is_brown(wares[1].color));
  EXPECT_GT(place_of(wares[1]).z, place_of(wares[0]).z);
}

TEST_F(GameViewTest, GatesChooseThePiecesAndTheGroundViewStandsInForAMissingOne) {
  const EntityId item = add(fruit, Equipped{{me, 0}}, {{"durability", std::int64_t{100}}});
  EXPECT_EQ(draw().solids.of(Shape::sphere).size(), 1);
  EXPECT_EQ(draw().hud.pictures.of(Shape::sphere).size(), 1);
  EXPECT_TRUE(draw().solids.of(Shape::cone).empty());

  set(item, {{"durability", std::int64_t{0}}});
  EXPECT_TRUE(draw().solids.of(Shape::sphere).empty());
  EXPECT_EQ(draw().solids.of(Shape::cone).size(), 1);
}

TEST_F(GameViewTest, OnlyThePlayersFloorIsDrawnAndOnlyWhatIsOnScreen) {
  map.set_tile(51, 50, 0, Tile::open);
  map.set_tile(52, 50, 1, Tile::open);
  map.set_tile(90, 50, 0, Tile::open);
  add(gun, Ground{{51, 50}, 1});
  add(gun, Ground{{75, 50}});
  add(person, Ground{{52, 50}, 1}, {{"name", "upstairs"}});
  add(gun, Equipped{{EntityId{999}, 0}});
  const Frame& frame = draw();

  EXPECT_EQ(frame.tiles, (std::vector<glm::vec2>{{51, 50}}));
  EXPECT_TRUE(frame.solids.of(Shape::cylinder).empty());
  EXPECT_TRUE(frame.solids.of(Shape::sphere).empty());
  EXPECT_EQ(find_text(frame.labels, "upstairs"), nullptr);
}

TEST_F(GameViewTest, InACrowdAnItemIsOneInstanceThatKeepsItsTintAndItsGates) {
  for (std::size_t n = 0; n < MeshCache::least_crowd; ++n) add(gun, Ground{{53, 50}});
  add(gun, Ground{{47, 50}}, {{"base:rusty", true}});
  add(fruit, Ground{{46, 50}}, {{"durability", std::int64_t{100}}});
  add(fruit, Ground{{45, 50}});
  const Frame& frame = draw();
  EXPECT_TRUE(frame.solids.of(Shape::cylinder).empty());
  ASSERT_EQ(frame.solids.by_surface.size(), 4);
  for (const auto& [surface, instances] : frame.solids.by_surface) {
    const float x = place_of(instances.at(0)).x;
    const Shape shape = x == 45 ? Shape::cone : x == 46 ? Shape::sphere : Shape::cylinder;
    EXPECT_EQ(instances.size(), x == 53 ? MeshCache::least_crowd : 1);
    EXPECT_EQ(surface->mesh.corners, mesh_of(shape).corners);
    const glm::u8vec4 color = surface->mesh.vertices[0].color;
    EXPECT_EQ(is_brown({color.r, color.g, color.b}), x == 47);
  }
}

TEST_F(GameViewTest, AWallStandsOnItsTile) {
  map.set_tile(47, 52, 0, Tile::wall);
  const auto& boxes = draw().solids.of(Shape::box);
  const auto wall = std::ranges::find(boxes, palette::walls[1], &Instance::color);
  ASSERT_NE(wall, boxes.end());
  EXPECT_EQ(glm::vec2(place_of(*wall)), glm::vec2(47.5, 52.5));
}

TEST_F(GameViewTest, NamesStandAboveTheirCharactersAsPlainText) {
  add(person, Ground{{53, 50}}, {{"name", "{}\n%s"}});
  const Text* name = find_text(draw().labels, "{}?%s");
  ASSERT_NE(name, nullptr);
  const glm::vec2 head = Camera({50, 50, 1}, view_window).pixel_of({53, 50, 0.5});
  EXPECT_FLOAT_EQ(name->at.x, head.x);
  EXPECT_LT(name->at.y, head.y);
}

TEST_F(GameViewTest, InACrowdTheNearestAreNamed) {
  add(person, Ground{{56, 50}}, {{"name", "far"}});
  for (std::size_t n = 0; n < max_names; ++n) add(person, Ground{{52, 50}}, {{"name", "near"}});
  EXPECT_EQ(draw().labels.texts.size(), max_names);
  EXPECT_NE(find_text(draw().labels, "ada"), nullptr);
  EXPECT_EQ(find_text(draw().labels, "far"), nullptr);
}

TEST_F(GameViewTest, TheHudShowsHealthThePouchAndTheHints) {
  EXPECT_EQ(find_text(draw().hud, "9mm"), nullptr);
  set(me, {{"health", 7.0}, {"max_health", 10.0}, {"pouch.base:9mm", std::int64_t{24}}});
  for (const char* words : {"7/10", "9mm", "24", "Q", "drop"}) {
    EXPECT_NE(find_text(draw().hud, words), nullptr) << words;
  }
}

}  // namespace
}  // namespace patina

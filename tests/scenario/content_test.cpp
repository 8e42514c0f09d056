// Packs as modders write them, and the errors that they get.

#include <gmock/gmock.h>

#include "tests/process_kit/temp_folder.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

TEST(Content, NestingThatWouldOverflowTheStackIsAnError) {
  std::string key = "a";
  for (int dots = 0; dots < 300'000; ++dots) key += dots % 2 == 0 ? ".a" : ".'='";
  for (const std::string& line :
       {key + " = 1", "[" + key + "]", R"(x = { y = """a"""", )" + key + " = 1 }"}) {
    EXPECT_EQ(content_errors("# It's\n" + line), "own.toml:2: values are nested over 32 deep");
  }
  const std::string dots(40, '.');
  EXPECT_EQ(content_errors("[map.m] # " + dots + "\nplan = '''\n" + dots + "'''"), "");

  const std::string lists = std::string(500'000, '[') + std::string(500'000, ']');
  EXPECT_THAT(
      content_errors("model.a.file = 'a.gltf'",
                     {{"a.gltf", R"({"meshes": [], "extensionsRequired": )" + lists + "}"}}),
      HasSubstr("is nested over 64 deep"));
}

TEST(Content, ASupplyWithHandsCannotUseItselfUp) {
  Scenario game({.content = "item.odd = { inventory = { slots = 1 }, hands = {}, supply = {} }"});
  game.value(fmt::format("input {} use", raw(game.spawn("odd", {1, 1}))));
  game.step();
  EXPECT_EQ(game.count("odd"), 1);
}

TEST(Content, APatchChangesOneValueAndReachesHeirs) {
  Scenario game({.content = R"(
    [item.snub]
    extends = "base:magnum"
    gun = { magazine = 5 }
    [patch."base:magnum".gun]
    cooldown = 0.4
  )"});
  const auto magnum = game.spawn("magnum", {1, 1});
  const auto snub = game.spawn("snub", {1, 1});
  EXPECT_EQ(game.number(magnum, "cooldown"), 0.4);
  EXPECT_EQ(game.number(magnum, "ammo"), 12);
  EXPECT_EQ(game.number(snub, "cooldown"), 0.4);
  EXPECT_EQ(game.number(snub, "ammo"), 11);
}

TEST(Content, AGunNeedsOnlyAMagazineAndACooldownInAFileAsWindowsSavesIt) {
  Scenario game({.content = "\xEF\xBB\xBF[item.Zip]\r\ngun = { magazine = 1, cooldown = 2 }\r\n"});
  auto& ada = game.join("ada", {10, 10});
  const auto zip = game.give(ada, "zip");
  ada.use();
  game.step();
  EXPECT_EQ(game.number(zip, "ammo"), 0);
  EXPECT_FALSE(ada.look_of(zip).ground.empty());
}

TEST(Content, APlanDrawsTheMapWithNorthAtTheTop) {
  Scenario game({.content = "[map.cell]\nlegend = { m = 'magnum' }\n"
                            "plan = ['''\r\nm..#\r\n ..@\r\n''', '....']",
                 .map = "cell"});
  auto& ada = game.connect({.name = "ada"});
  game.run(1s);
  EXPECT_EQ(game.position(ada), (Vec2{3.5, 0.5}));
  EXPECT_EQ(game.position(EntityId{1}), (Vec2{0.5, 1.5}));
  EXPECT_EQ(ada.client.map().size(), (MapSize{4, 2, 2}));
  EXPECT_EQ(ada.client.map().tile(3, 1, 0), Tile::wall);
  EXPECT_EQ(ada.client.map().tile(0, 0, 0), Tile::none);
  EXPECT_EQ(ada.client.map().tile(3, 1, 1), Tile::open);
}

TEST(Content, AnErrorNamesTheFileTheLineAndTheKey) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"gun = { magazine = 1, cooldown = 0 }", "item.x.gun.cooldown: must be a number from 0.001"},
      {"gun = { magazine = 1, cooldown = nan }", "item.x.gun.cooldown: must be a number"},
      {"gun = { magazine = -1, cooldown = 1 }", "item.x.gun.magazine: must be a number from 1"},
      {"gun = { magazine = 1.5, cooldown = 1 }", "item.x.gun.magazine: must be a whole number"},
      {"gun = { magazine = '6', cooldown = 1 }", "item.x.gun.magazine: must be a number"},
      {"gun = { cooldown = 1 }", "item.x.gun.magazine: is missing"},
      {"gun = { magazine = 1, cooldown = 1, projectile = '8mm' }", "did you mean"},
      {"gun = 3", "item.x.gun: must be a table"},
      {"rustabel = {}", "item.x.rustabel: unknown key (did you mean 'rustable'?)"},
      {"rustable = { cooldown_multiplier = 0.5 }", "cooldown_multiplier: must be a number from 1"},
      {"rustable = { color = 'brown' }", "item.x.rustable.color: must be a colour"},
      {"burst = { shots = 3 }", "item.x.burst: needs a 'gun' part"},
      {"extends = 'x'", "item.x.extends: is a cycle: own:x -> own:x"},
      {"extends = 'magnun'", "item.x.extends: unknown type"},
      {"footprint = [4]", "item.x.footprint: must be a list of 2"},
      {"look = { ground = 'nothing' }", "item.x.look.ground: unknown model"},
      {"look = { counters = ['ground_ticks'] }", "is not sent to clients"},
      {"hands = {}", "item.x.hands: needs an 'inventory' part"},
      {"pickup = { template = 'magnum' }", "item.x.pickup: belongs on an object"},
      {"label = 'open", "own.toml:2"},
      {"[itme.y]", "itme: unknown section (did you mean 'item'?)"},
      {"[item.X]", "is already defined"},
      {"[item.'a b']", "item.a b"},
      {"[patch.'base:magnun']", "unknown type"},
      {"[condition.y.modifiers.coldown]", "unknown stat (did you mean 'cooldown'?)"},
      {"[map.y]", "map.y.size: is missing"},
  };
  for (const auto& [line, error_text] : cases) {
    const std::string errors = content_errors("[item.x]\n" + line + "\n");
    EXPECT_THAT(errors,
                AllOf(StartsWith("own.toml:"), HasSubstr("own.toml:2"), HasSubstr(error_text)));
    EXPECT_EQ(errors.find('\n'), std::string::npos) << "one fault, one line: " << errors;
  }
}

TEST(Content, ABadValueInAnyPartIsNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"melee = { damage = -1 }", "melee.damage: must be a number from 0"},
      {"melee = { damage = 1, cooldown = 0 }", "melee.cooldown: must be a number from 0.001"},
      {"melee = { damage = 1, damage_type = 'fire' }", "must be one of \"blunt\""},
      {"supply = { wear = -1 }", "supply.wear: must be a number from 0"},
      {"supply = { effects = { heal = 'x' } }", "effects.heal: must be a number"},
      {"explosive = { radius = inf, damage = 1 }", "explosive.radius: must be a number"},
      {"explosive = { radius = 1, damage = 1, fuse = 0 }", "explosive.fuse: must be a number"},
      {"gun = { magazine = 1, cooldown = 1, speed = 1e9 }", "gun.speed: must be a number"},
      {"gun = { magazine = 1, cooldown = 1, projectiles = 3, pattern = [0] }", "each of the 3"},
      {"supply = {}\nexplosive = { radius = 1, damage = 1 }", "before its fuse ends"},
      {"[object.y]\nextends = 'chair'\nrespawn = {}", "'health' and 'walker'"},
      {"body = { size = [1, 1] }", "belongs on an object"},
      {"look.on.blst = {}", "unknown cue (did you mean 'blast'?)"},
      {"[projectile.y]\nbounce = 2", "projectile.y.bounce: must be a number from 0 to 1"},
      {"[object.y]\ndoor = {}", "needs a 'body' part"},
      {"[map.y]\nplan = '@~'", "nothing open to fall to"},
      {"[map.y]\nplan = ['@^', '.#']", "the stairs need open ground above them"},
  };
  for (const auto& [line, error_text] : cases) {
    EXPECT_THAT(content_errors("[item.x]\n" + line + "\n"), HasSubstr(error_text));
  }
}

TEST(Content, AMapsFaultsAreFoundWithoutPlayingIt) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"plan = '@.x'", "'x' in row 1, column 3 is not in the legend"},
      {"plan = '.#.'", "starts: is missing"},
      {"size = [8192, 8192]\nfloors = 2", "is too large"},
      {"size = [9, 9]\nwalls = [{ x = 8, y = 0, width = 2 }]", "walls[1].width"},
      {"plan = '@#'\nstarts = [{ x = 1, y = 0 }]", "has a wall in it"},
      {"plan = '@#'\nspawns = [{ type = 'magnum', at = [1.5, 0.5] }]", "is in a wall"},
  };
  for (const auto& [lines, error_text] : cases) {
    EXPECT_THAT(content_errors("[map.x]\n" + lines), HasSubstr(error_text));
  }
}

TEST(Content, AllFaultsAreReportedAtOnce) {
  EXPECT_THAT(content_errors("[item.a]\nlabel = 1\n[item.b]\nlabel = 2\n"),
              AllOf(HasSubstr("own.toml:2: item.a.label"), HasSubstr("own.toml:4: item.b.label")));
}

TEST(Content, AFaultInWhatIsInheritedNamesTheHeirToo) {
  EXPECT_THAT(content_errors("\n[item.y]\nextends = 'rifle'\ngun = false\n"),
              HasSubstr("item.y.burst: needs a 'gun' part (in the definition at own.toml:2)"));
}

TEST(Packs, AMapOfTheSameIdDoesNotTakeTheDefaultsPlace) {
  TempFolder pack;
  pack.write("pack.toml", "name = 'own'\n");
  pack.write("yard.toml", "[map.yard]\nsize = [4, 4]\n");
  EXPECT_EQ(Simulation::create({.packs = {pack.path()}}).value()->options().map, "base:yard");
}

TEST(Packs, LoadAfterWhatTheyRequireAndSayWhatIsMissing) {
  TempFolder mods;
  mods.write("a/pack.toml", "name = 'a'\nrequires = ['b']\n");
  mods.write("b/pack.toml", "name = 'b'\n");
  const auto check = [&] {
    const auto report = Simulation::check({mods.path() / "a"});
    return report ? *report : report.error();
  };
  EXPECT_THAT(check(), testing::ContainsRegex("  base .*  b .*  a .*after b"));
  mods.write("b/pack.toml", "name = 'b'\nrequires = ['a']\n");
  EXPECT_THAT(check(), AllOf(HasSubstr("pack.toml:2"), HasSubstr("cycle")));
  mods.write("b/pack.toml", "name = 'b'\nrequires = ['absent']\n");
  EXPECT_THAT(check(), AllOf(HasSubstr("pack.toml:2"), HasSubstr("absent")));
  EXPECT_THAT(Simulation::create({.map = "yrad"}).error(), HasSubstr("yard"));
}

}  // namespace
}  // namespace patina

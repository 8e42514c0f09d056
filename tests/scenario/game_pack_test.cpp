// A pack that is a whole game.

#include <gmock/gmock.h>

#include "server/content/content.hpp"
#include "server/game/stats/stats.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* manifest = R"(name = "scav"
game = { title = "Scav Town", player = "scavenger", map = "town" })";

constexpr const char* town = R"(
  [character.scavenger]
  walker = { speed = 4 }
  inventory = { slots = 2 }
  hands = {}
  collector = {}

  [item.scrap]

  [object.bench]
  smart = { slots = [{ offers = "seat" }] }

  [map.town]
  size = [20, 20]
  starts = [{ x = 2, y = 2 }]
)";

class GamePack : public testing::Test {
 protected:
  std::string pack(const std::string& name, std::string_view own_manifest,
                   std::string_view content = "") {
    folder.write(name + "/pack.toml", own_manifest);
    folder.write(name + "/content.toml", content);
    return folder.path() / name;
  }
  static std::string report(const std::vector<std::string>& packs) {
    const auto checked = Simulation::check(packs);
    return checked ? *checked : checked.error();
  }
  static std::vector<std::string> order(const std::vector<std::string>& asked_for) {
    std::vector<std::string> names;
    const std::vector<Pack> packs = find_packs(asked_for).value();
    names.reserve(packs.size());
    for (const Pack& found : packs) names.push_back(found.name);
    return names;
  }

  TempFolder folder;
};

TEST_F(GamePack, LoadsWithoutBaseAndAStockClientPlaysIt) {
  const std::string scav = pack("scav", manifest, town);
  EXPECT_THAT(report({scav}), testing::AllOf(HasSubstr("No errors"), Not(HasSubstr("base"))));

  // There are no shipped packs at all.
  const TempFolder nothing;
  Scenario game({.content = town,
                 .files = {{"pack.toml", manifest}},
                 .map = "",
                 .shipped_packs = nothing.path()});
  Actor& ada = game.join("ada", {5, 5});
  const EntityId scrap = game.spawn("scrap", {8, 5});
  game.spawn("bench", {12, 12});
  ada.walk({1, 0});
  game.run(1s);
  EXPECT_EQ(game.simulation().options().map, "scav:town");
  EXPECT_EQ(ada.client.catalog().title, "Scav Town");
  EXPECT_EQ(ada.look_of(ada).name, "scav:scavenger");
  EXPECT_THAT(ada.items_of(ada), ElementsAre(scrap));
  EXPECT_FALSE(ada.look_of(scrap).ground.empty());
  EXPECT_FALSE(ada.look_of(ada).ground.empty());
  game.value("reload");
}

TEST_F(GamePack, ComesBeforeItsModsAndBaseOnlyIfSomethingRequiresIt) {
  const std::string scav = pack("scav", manifest, town);
  const std::string mod = pack("mod", "name = 'mod'");
  EXPECT_THAT(order({mod}), ElementsAre("base", "mod"));
  EXPECT_THAT(order({mod, scav}), ElementsAre("scav", "mod"));
  EXPECT_THAT(order({scav, "frost"}), ElementsAre("base", "scav", "frost"));
  EXPECT_EQ(Simulation::create({.packs = {scav, "frost"}}).value()->options().map, "scav:town");
}

TEST_F(GamePack, OneThatRequiresAnotherGameChangesOnlyWhatItNames) {
  Scenario game(
      {.content = "[character.knight]\nextends = 'player'",
       .files = {{"pack.toml", "name = 'own'\nrequires = ['base']\ngame = { player = 'knight' }"}},
       .map = ""});
  const Actor& ada = game.join("ada", {20.5, 13.5});
  EXPECT_EQ(ada.look_of(ada).name, "own:knight");
  EXPECT_EQ(game.simulation().options().map, "base:yard");

  game.edit("pack.toml", "name = 'own'\nrequires = ['base']");
  game.value("reload");
  EXPECT_EQ(game.rejoin(ada).client.avatar(), ada.client.avatar());
}

TEST_F(GamePack, ItsOwnRustyDoesNotDisplaceThatOfBase) {
  Scenario game({.content = town + std::string("[condition.rusty]\n[item.nail]\nrustable = {}"),
                 .files = {{"pack.toml", manifest}},
                 .packs = {"frost"},
                 .map = ""});
  const EntityId nail = game.spawn("nail", {5, 5});
  const EntityId gun = game.spawn("magnum", {5, 5});
  game.run(6s);
  const auto has = [&](EntityId id, const char* name) {
    return has_condition(game.world(), id, game.world().keys().find(name).value());
  };
  EXPECT_TRUE(has(nail, "scav:rusty"));
  EXPECT_TRUE(has(gun, "base:rusty"));
  EXPECT_FALSE(has(gun, "scav:rusty"));
}

TEST_F(GamePack, MistakesAreNamedWithTheirLine) {
  const auto report_with = [&](const std::string& table, const std::string& more = "") {
    return report({pack("scav", "name = 'scav'\ngame = " + table, town + more)});
  };
  EXPECT_THAT(report_with("{ player = 'scavanger', map = 'town' }"),
              HasSubstr("pack.toml:2: game.player: unknown type 'scavanger' (did you mean"));
  EXPECT_THAT(report_with("{ player = 'scrap', map = 'town' }"), HasSubstr("must be a character"));
  EXPECT_THAT(report_with("{ map = 'town' }"), HasSubstr("game.player"));
  EXPECT_THAT(report_with("{ player = 'scavenger' }"), HasSubstr("game.map"));
  EXPECT_THAT(report_with("{ player = 'scavenger', map = 'town', titel = 'x' }"),
              HasSubstr("did you mean 'title'"));
  EXPECT_THAT(report_with("'town'"), HasSubstr("pack.toml:2: game: must be a table"));
  const std::string whole = "{ player = 'scavenger', map = 'town' }";
  EXPECT_THAT(report_with(whole, "[item.nail]\nrustable = {}"), HasSubstr("[condition.rusty]"));
  EXPECT_THAT(report_with(whole, "[item.gun]\ngun = { magazine = 1 }"), HasSubstr("[projectile]"));
  EXPECT_THAT(report({pack("scav", manifest, town), pack("rival", "name = 'rival'\ngame = {}")}),
              HasSubstr("are both games"));
}

}  // namespace
}  // namespace patina

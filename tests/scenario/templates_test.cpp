// Templates, what each level draws, and the enemies and loot among them.

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "server/ecs/world.hpp"
#include "tests/process_kit/temp_folder.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::AllOf;
using testing::HasSubstr;

struct Template {
  const char* id;
  const char* glyph;
  int first_level;
  int frequency;
  int health;
  int damage;
};

constexpr std::array<Template, 12> templates{{
    {"healing_potion", "!", 0, 2, 0, 0},
    {"weak_healing_potion", "!", 0, 2, 0, 0},
    {"dungeon_map", "{", 0, 1, 0, 0},
    {"goblin", "g", 0, 3, 1, 1},
    {"orc", "o", 0, 2, 2, 1},
    {"armored_goblin", "m", 1, 1, 2, 2},
    {"ogre", "O", 1, 1, 5, 2},
    {"ettin", "E", 2, 1, 4, 3},
    {"orc_commander", "e", 2, 1, 4, 2},
    {"rusty_sword", "s", 0, 1, 0, 1},
    {"shiny_sword", "S", 0, 1, 0, 2},
    {"huge_sword", "/", 1, 1, 0, 3},
}};

TEST(Templates, HaveTheirGlyphsHealthAndDamage) {
  Scenario game;
  for (const Template& row : templates) {
    SCOPED_TRACE(row.id);
    const auto id = game.spawn(row.id, {10, 10});
    EXPECT_EQ(game.text(id, "glyph"), row.glyph);
    EXPECT_EQ(row.damage > 0 ? game.number(id, "damage") : 0, row.damage);
    if (row.health == 0) continue;
    EXPECT_EQ(game.number(id, "health"), row.health);
    EXPECT_EQ(game.number(id, "sight"), 6);
  }
  auto& ada = game.join("ada", {80, 80});
  EXPECT_EQ(game.number(ada, "health"), 10);
  EXPECT_EQ(game.number(ada, "damage"), 1);
  EXPECT_EQ(game.number(ada, "sight"), 8);
}

TEST(Templates, EachLevelDrawsInProportionToFrequency) {
  constexpr double draws = 100'000;
  // Chance passes these once in a thousand, with 6, 9 and 11 degrees of freedom.
  constexpr std::array limits{22.46, 27.88, 31.26};
  Scenario game;
  const std::string hash = game.value("hash");
  for (int level = 0; level < 3; ++level) {
    auto counts = nlohmann::json::parse(game.value(fmt::format("roll {} {}", level, draws)));
    double total = 0;
    for (const Template& row : templates) total += row.first_level <= level ? row.frequency : 0;
    double chi_square = 0;
    for (const Template& row : templates) {
      if (row.first_level > level) continue;
      const std::string name = std::string("base:") + row.id;
      const double expected = draws * row.frequency / total;
      chi_square += std::pow(counts.at(name).get<double>() - expected, 2) / expected;
      counts.erase(name);
    }
    EXPECT_LT(chi_square, limits.at(static_cast<std::size_t>(level))) << level;
    EXPECT_TRUE(counts.empty()) << counts;
  }
  EXPECT_EQ(game.value("hash"), hash);
  EXPECT_THAT(game.error("roll 3 10"), HasSubstr("no template appears on level 3"));
}

TEST(Templates, ASpawnPointDrawsFromItsOwnLevel) {
  Scenario game({.content = R"(
    [item.gem]
    levels = [3]
    [item.dud]
    levels = [3]
    frequency = 0
    [map.tower]
    plan = ["@.", "..", "..", "**", "**"]
  )",
                 .map = "tower"});
  EXPECT_EQ(game.count("gem"), 2);
  EXPECT_EQ(game.world().entities().count(), 2);
}

TEST(Templates, AnUnknownEffectIsAWarningAndTheRestLoads) {
  const std::string content =
      "[item.elixir]\nsupply = { effects = { heal = 3, hael = { x = 1 } } }";
  TempFolder pack;
  pack.write("pack.toml", "name = 'own'");
  pack.write("own.toml", content);
  EXPECT_THAT(
      Simulation::check({pack.path()}).value(),
      AllOf(HasSubstr("own.toml:2"), HasSubstr("unknown effect 'hael'"), HasSubstr("'heal'")));
  Scenario game({.content = content});
  auto& ada = game.join("ada", {10, 10});
  game.set(ada, "health", 1);
  game.give(ada, "elixir");
  ada.use();
  game.step();
  EXPECT_EQ(game.number(ada, "health"), 4);
}

TEST(Templates, FaultsNameFileLineAndKey) {
  EXPECT_THAT(content_errors("[item.a]\nfrequency = -1"),
              HasSubstr("own.toml:2: item.a.frequency"));
  EXPECT_THAT(content_errors("[item.a]\nglyph = 'ab'"), HasSubstr("own.toml:2: item.a.glyph"));
  EXPECT_THAT(content_errors("[item.a]\nlevels = [0, 99]"),
              HasSubstr("own.toml:2: item.a.levels[2]"));
  EXPECT_THAT(content_errors("[item.a]\n\nfrequncy = 1"),
              AllOf(HasSubstr("own.toml:3"), HasSubstr("'frequency'")));
  EXPECT_EQ(content_errors("[item.a]\nglyph = 'Ω'"), "");
}

TEST(Swords, ASecondIsTakenOnlyByHandAndPutsTheFirstDown) {
  Scenario game;
  auto& ada = game.join("ada", {10, 10});
  game.give(ada, "banana");
  const auto first = game.give(ada, "rusty_sword");
  const auto second = game.spawn("huge_sword", {10.5, 10});
  game.run(1s);
  EXPECT_EQ(game.location(second), "ground");
  ada.interact();
  game.run(1s);
  EXPECT_EQ(game.holder(second), ada);
  EXPECT_EQ(game.location(first), "ground");
  EXPECT_EQ(game.number(ada, "carried"), 2);
}

}  // namespace
}  // namespace patina

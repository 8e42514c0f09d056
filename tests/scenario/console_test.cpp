// The console's language, and what makes two worlds the same.

#include <gmock/gmock.h>

#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Console, AnswersWithOneLineOfJsonAndSkipsComments) {
  const auto simulation = Simulation::create({.packs = {"test"}, .map = "empty"}).value();
  for (const char* silent : {"", "  \r", "# spawn magnum 1 1", "\xEF\xBB\xBF  # note"}) {
    EXPECT_FALSE(simulation->command(silent));
  }
  EXPECT_EQ(simulation->command("SPAWN Base:Magnum 1 2 AS gun\r")->json,
            R"({"ok":true,"value":1})");
  EXPECT_EQ(simulation->command("get gun holder")->json, R"({"ok":true,"value":null})");
  EXPECT_EQ(simulation->command("get \"a\\\"\xFF\n\" x")->json,
            R"({"ok":false,"error":"nothing is named 'a\"�\n'"})");
}

TEST(Console, ItsPlayerTakesTheInputsThatAClientWould) {
  Scenario game;
  for (const char* line : {"player ada 10 10", "give ada magnum", "give ada rifle as rifle",
                           "input ada select 2", "input ada aim -90", "input ada move 0 5"}) {
    game.value(line);
  }
  game.value("expect rifle location stored");
  game.run(1s);
  game.value("input ada move 0 0");
  game.value("input ada press use");
  game.run(2s);
  game.value("input ada release use");
  game.value("input ada drop");
  game.step();
  for (const char* check : {"expect ada y 15", "expect ada facing 270", "expect rifle ammo 57",
                            "expect rifle holder null", "expect rifle y 15.0000009"}) {
    EXPECT_TRUE(game.ask(check).ok) << game.ask(check).json;
  }
  EXPECT_EQ(game.error("expect rifle ammo 60"), "'ammo' of 3 is 57, not 60");
  EXPECT_FALSE(game.ask("expect rifle y 15.00001").ok);
  EXPECT_FALSE(game.ask("expect rifle holder ada").ok);
}

TEST(Console, ABadCommandNamesItsFaultAndChangesNothing) {
  Scenario game({.content = "[item.magnum]\n"});
  game.value("player ada 10 10");
  game.value("give ada base:magnum as gun");
  const std::string before = game.value("hash");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"spwan rifle 1 1", "did you mean 'spawn'"},
      {"spawn rifel 1 1", "did you mean"},
      {"spawn magnum 1 1", "own:magnum"},
      {"spawn rifle 1", "Y is missing (usage: spawn TYPE"},
      {"spawn rifle nan 1", "X must be a finite number"},
      {"spawn rifle 1 1e999", "Y must be a finite number"},
      {"spawn rifle 1e30 1", "outside the map"},
      {"spawn rifle 50.5 50", "in a wall"},
      {"spawn rifle 1 1 2", "no floor 2"},
      {"spawn rifle 1 1 0.5", "FLOOR must be a whole number"},
      {"spawn rifle 1 1 as gun", "'gun' is taken"},
      {"spawn rifle 1 1 as 12", "would look like an id"},
      {"spawn rifle 1 1 as a b", "unexpected 'b'"},
      {"spawn rifle 1 1 # note", "a comment takes a whole line"},
      {"spawn rifle 1 1 as \"open", "quote is not closed"},
      {"spawn rifle 1 1 as " + std::string(5000, 'x'), "4096 bytes"},
      {"player ada 1 1", "'ada' is taken"},
      {"give ada player", "not an item"},
      {"give gun rifle", "no inventory"},
      {"despawn 999", "nothing has the id 999"},
      {"despawn 99999999999999999999999", "nothing has the id"},
      {"teleport gun 50.5 50", "in a wall"},
      {"get ada ammo", "has no 'ammo'"},
      {"expect gun max_health 0", "has no 'max_health'"},
      {"get gun amo", "did you mean 'ammo'"},
      {"set gun ammo 3", "read-only"},
      {"set gun loaded 7", "give 0 to 6"},
      {"set gun loaded 1.5", "whole number"},
      {"set gun x 5", "not on the ground"},
      {"set ada health 11", "give 0 to 10"},
      {"set ada pouch.9mm -1", "out of range"},
      {"condition gun shiny on", "unknown condition"},
      {"condition gun rare maybe", "on or off"},
      {"input gun use", "takes no input"},
      {"input ada select 4", "from 1 to 3"},
      {"input ada move inf 0", "finite"},
      {"input ada aim 1e300", "DEGREES must be"},
      {"input ada press jump", "unknown button"},
      {"input ada use now", "unexpected 'now'"},
      {"kick ada", "not a connected player"},
      {"step 1", "only in 'patina-server sim'"},
      {"schedule Render", "give Update"},
  };
  for (const auto& [command, error_text] : cases) {
    EXPECT_THAT(game.error(command), HasSubstr(error_text));
    EXPECT_EQ(game.value("hash"), before) << command;
  }
}

TEST(Console, ShowsListsAndKicks) {
  Scenario game;
  auto& ada = game.join("Ada \"L\"", {10, 10});
  game.value(R"(give "Ada \"L\"" magnum as gun)");
  EXPECT_THAT(game.value("show gun"), AllOf(HasSubstr(R"("type":"base:magnum")"),
                                            HasSubstr(R"("ammo":12)"), HasSubstr(R"("bundle":{)")));
  EXPECT_THAT(game.value("players"), HasSubstr(R"("name":"Ada \"L\"")"));
  EXPECT_THAT(game.value("schedule Update"), HasSubstr(R"("hands.select" -> "hands.drop")"));
  EXPECT_THAT(game.value("help"), HasSubstr("kick WHO [REASON]"));
  game.value("kick 1 too loud");
  game.step();
  EXPECT_EQ(ada.client.farewell(), "kicked: too loud");
  EXPECT_EQ(game.value("get gun location"), "equipped");
}

TEST(Console, ANameIsFreeAgainAfterItsBearerButAnIdNever) {
  Scenario game;
  const std::string first = game.value("spawn magnum 1 1 as gun");
  game.value("despawn gun");
  EXPECT_NE(game.value("spawn rifle 1 1 as gun"), first);
  EXPECT_THAT(game.error("show " + first), HasSubstr("nothing has the id"));
}

std::string hash_after_a_game(std::uint64_t seed, int threads, int turn, bool hash_every_tick) {
  Scenario game({.map = "yard", .seed = seed, .threads = threads});
  auto& ada = game.join("ada", {20, 14});
  ada.press(Button::use);
  for (int tick = 0; tick < 300; ++tick) {
    ada.walk(Angle::from_degrees(tick * turn).direction());
    if (tick % 40 == 0) ada.drop();
    game.step();
    if (hash_every_tick) game.value("hash");
  }
  return game.value("hash");
}

TEST(Hash, FollowsFromTheSeedAndTheInputsAlone) {
  const std::string hash = hash_after_a_game(1, 1, 2, false);
  EXPECT_EQ(hash_after_a_game(1, 1, 2, true), hash);
  EXPECT_EQ(hash_after_a_game(1, 4, 2, false), hash);
  EXPECT_NE(hash_after_a_game(2, 1, 2, false), hash);
  EXPECT_NE(hash_after_a_game(1, 1, 3, false), hash);
}

}  // namespace
}  // namespace patina

// The packs for vendors, dialogue and quests, as the village uses them.

#include "tests/script/talking.hpp"

namespace patina {
namespace {

class Village : public testing::Test {
 protected:
  Village() {
    game.play("player bob 11 11; spawn smith 10.8 10.4 as smith; spawn elder 10 9.1 as elder");
  }

  void pay(const char* who, int count) {
    game.play(fmt::format("set {0} is_operator true; request {0} say /pay {1}", who, count));
  }
  std::string total(const char* type) { return game.play(fmt::format("total {}", type)); }
  std::string shown() { return game.play("show ada"); }

  Talking game{"",
               {.content = R"(
    [patch."test:empty"]
    zones = [{ name = "ruin", x = 30, y = 10 }]
    [quest.tea]
    goals = [{ bring = "village:herb", count = 2 }]
    rewards = { "base:knife" = 1 }
    [object.kettle]
    verbs.brew = { effects = { start_quest = "tea" } }
    [quest.rounds]
    goals = [{ visit = "kettle", count = 2 }]
    rewards = { "base:bat" = 1 }
    [quest.patrol]
    goals = [{ reach = "ruin" }]
    rewards = { "village:coin" = 1 }
    repeatable = true
    effects = { start_quest = "patrol" }
    [object.post]
    verbs.sign = { effects = { start_quest = "patrol" } }
    [object.statue]
    dialogue = "statue"
    [dialogue.statue.nodes.start]
    text = "Well?"
    choices = [
      { text = "Work", next = "start", gives = { "village:coin" = 5 }, effects = { start_quest = "errand" } },
      { text = "Done", effects = { finish_quest = "errand" } },
      { text = "Rounds", effects = { start_quest = "rounds" } }]
    [quest.errand]
    hand_in = true
    rewards = { "base:knife" = 1 })",
                .packs = {"village"}}};
};

constexpr const char* sword = "click shop \"buy 1 base:shiny_sword for 12\"";

TEST_F(Village, OfTwoWhoBuyTheLastSwordOnePaysAndItIsRestocked) {
  pay("ada", 20);
  pay("bob", 20);
  game.play(
      fmt::format("request ada interact smith; request bob interact smith; request ada {}", sword));
  EXPECT_THAT(game.error(fmt::format("request bob {}", sword)), HasSubstr("sold out"));
  EXPECT_EQ(total("coin"), "28");
  EXPECT_EQ(total("shiny_sword"), "1");
  game.play("reload");
  for (int tick = 0; tick < 3630; ++tick) game.simulation().step({});
  game.play(fmt::format("request bob {}", sword));
  EXPECT_EQ(total("coin"), "16");
}

TEST_F(Village, WithNoRoomNothingIsPaidAndSellingPaysForEach) {
  pay("ada", 20);
  game.play(
      "give ada herb as herbs; set herbs quantity 5; give ada bat; give ada bat; give ada bat; "
      "request ada interact smith");
  EXPECT_NE(game.error(fmt::format("request ada {}", sword)), "");
  EXPECT_EQ(total("coin"), "20");
  game.play(
      "request ada click shop amount 3; request ada click shop \"sell 1 village:herb for 2\"");
  EXPECT_EQ(total("coin"), "26");
  EXPECT_EQ(total("herb"), "2");
}

TEST_F(Village, AQuestIsTakenInDialogueTrackedAndHandedInOnce) {
  game.play("request ada interact elder");
  EXPECT_NE(game.error("request ada click talk \"start 2\""), "");
  game.play("request ada click talk \"start 1\"; reload; request ada click talk \"work 1\"");
  EXPECT_THAT(shown(),
              AllOf(HasSubstr("New quest: Unwelcome neighbours"), HasSubstr("Defeat Goblin: 0/3")));

  game.play("set ada x 30.5; step 2; set ada x 10");
  game.edit("main.lua", with_globals("function slay() patina.harm(patina.spawn('base:goblin', 40, "
                                     "40), 9, patina.find('ada')) end"));
  game.play("reload; call slay; call slay; call slay; call slay; request ada log");
  EXPECT_THAT(shown(), AllOf(HasSubstr("Find the ruin: 1/1"), HasSubstr("Defeat Goblin: 3/3"),
                             HasSubstr("Reward: 20 Coins")));
  EXPECT_EQ(total("coin"), "0");

  game.play(
      "request ada interact elder; request ada click talk \"start 2\"; request ada interact elder");
  EXPECT_NE(game.error("request ada click talk \"start 2\""), "");
  EXPECT_NE(game.error("request ada click talk \"start 1\""), "");
  EXPECT_EQ(total("coin"), "20");
}

TEST_F(Village, WhatIsBroughtIsTakenAsTheRewardIsGiven) {
  game.play(
      "spawn kettle 9.2 10 as kettle; request ada interact kettle; give ada herb as herbs; step "
      "31");
  EXPECT_THAT(shown(), HasSubstr("Bring Herb: 1/2"));
  game.play("set herbs quantity 3; step 31; expect herbs quantity 1");
  EXPECT_EQ(total("knife"), "1");
  EXPECT_EQ(game.script_messages(), "");
}

TEST_F(Village, AnAdvanceIsPaidOnceHoweverTheQuestIsTakenAgain) {
  const std::string work = "request ada click talk \"start 1\"";
  game.play("spawn statue 9.2 10 as statue; request ada interact statue; " + work);
  EXPECT_THAT(game.error(work), HasSubstr("cannot be started"));
  game.play(
      "request ada log; request ada click log \"doubt own:errand\"; request ada click log "
      "\"abandon own:errand\"");
  game.play(work);
  EXPECT_THAT(game.play("get ada Log.active"), HasSubstr("own:errand"));
  EXPECT_EQ(total("coin"), "5");
}

TEST_F(Village, ATalkDoesNotGoOnFromAHandInThatFoundNoRoom) {
  const std::string done = "request ada click talk \"start 2\"";
  game.play("spawn statue 9.2 10 as statue; request ada interact statue");
  EXPECT_THAT(game.error(done), HasSubstr("not ready"));
  game.play(
      "request ada click talk \"start 1\"; give ada bat as bat; give ada bat; give ada bat; give "
      "ada bat; " +
      done);
  EXPECT_EQ(total("knife"), "0");
  game.play("despawn bat; " + done);
  EXPECT_EQ(total("knife"), "1");
}

TEST_F(Village, AQuestThatStartsItselfAgainPaysOnceForEachArrival) {
  game.play("spawn post 9.2 10 as post; request ada interact post; set ada x 30.5; step 90");
  EXPECT_EQ(total("coin"), "1");
  game.play("set ada x 10; step 2; set ada x 30.5; step 90");
  EXPECT_EQ(total("coin"), "2");
  EXPECT_EQ(game.script_messages(), "");
}

TEST_F(Village, EachObjectIsVisitedOnce) {
  game.play(
      "spawn statue 9.2 10 as statue; request ada interact statue; request ada click talk \"start "
      "3\"; spawn kettle 10 10.8 as one; spawn kettle 9.4 10.6 as two; request ada interact one; "
      "request ada interact one");
  EXPECT_EQ(total("bat"), "0");
  game.play("request ada interact two");
  EXPECT_EQ(total("bat"), "1");
}

TEST_F(Village, AShopFollowsWhatOthersBuyAndWhatThePlayerCarries) {
  pay("bob", 20);
  game.play(
      fmt::format("request ada interact smith; request bob interact smith; request bob {}", sword));
  pay("ada", 7);
  game.step(16);
  EXPECT_THAT(shown(), AllOf(HasSubstr("Sold out"), HasSubstr("You have 7 Coins")));
}

TEST_F(Village, FaultsInTheirDataHaveAFileALineAndAKey) {
  const std::map<std::string, std::string> faults{
      {"[object.stall.vendor]\ncurrency = 'coin'\nsells = [{ type = 'herb', price = -1 }]",
       "more.toml:3: object.stall.vendor.sells"},
      {"[object.stall.vendor]\ncurrency = 'coin'\nrestok = 1", "did you mean 'restock'"},
      {"[dialogue.d.nodes.start]\ntext = ''\nchoices = [{ text = '', next = 'x' }]",
       "there is no node 'x'"},
      {"[dialogue.d.nodes.start]\ntext = ''\nchoices = [{ text = '', gives = { coin = 1 }, "
       "effects.finish_quest = 'tea' }]",
       "finishes a quest"},
      {"[quest.q]\ngoals = [{ bring = 'coin' }, { bring = 'coin' }]", "the second to bring"},
      {"[object.o]\ndialogue = 'eldr'", "did you mean"},
      {"[quest.q]\ngoals = [{ count = 1 }]", "needs one of bring"},
      {"[object.o]\nverbs.v.effects.start_quest = 'goblin'", "did you mean"}};
  for (const auto& [toml, cause] : faults) {
    game.edit("more.toml", toml);
    EXPECT_THAT(game.error("reload"), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace patina

// Stacks, gear, stashes, loot, recipes and trade through reloads, restarts, crashes and replays.

#include "server/sim/saving/capture.hpp"
#include "tests/saves/saved_game.hpp"
#include "tests/support/item_content.hpp"

namespace patina {
namespace {

constexpr const char* items_script = R"(
  patina.command("boost", "", function(who)
    patina.modify(who, "potion", { max_health = { flat = 5 } }, { seconds = 2 })
  end)
  patina.command("pay", "", function(who)
    assert(patina.transact({ { "take", who, "coin", 3 }, { "give", who, "nail", 2 } }))
  end))";

class SavedItems : public testing::Test {
 protected:
  SavedItems() {
    game.records = true;
    game.start(packs_with(content));
    run("player ada 10 10; player bob 10 13");
  }

  std::vector<std::string> packs_with(const std::string& toml) {
    game.pack("own", toml, items_script);
    game.files.write("own/pack.toml", "name = 'own'\nrequires = ['test']");
    return {game.files.path() / "own"};
  }
  // Commands between semicolons or on lines of their own, and then the audit.
  nlohmann::json run(std::string commands) {
    std::ranges::replace(commands, ';', '\n');
    nlohmann::json value = game.run(commands);
    game.run("audit");
    return value;
  }
  std::string id_of(const std::string& name) { return run("show " + name)["id"].dump(); }
  void reload_with(std::string_view before, std::string_view after) {
    packs_with(replaced(content, before, after));
    run("reload");
  }
  // Such as "split 4".
  std::vector<std::string> history_of(const std::string& item) {
    std::vector<std::string> lines;
    const nlohmann::json history = run("history " + item);
    for (const auto& line : history["lines"]) {
      lines.push_back(
          fmt::format("{} {}", line["what"].get<std::string>(), line.value("quantity", 0)));
    }
    return lines;
  }

  // Some of every kind of state, with timers that are still running.
  void play_everything() {
    run(R"(give ada backpack as bag; request ada wear bag; give ada vest as vest; request ada wear vest
           give ada rifle as gun; give ada scope as sight; request ada attach sight gun
           give bag scrap as pile; set pile quantity 20; set pile label Junk; give bag hammer
           give bag knife as knife; request ada place knife bag 41 1
           spawn locker 9 10 as locker; request ada open locker; give ada coin as savings
           set savings quantity 70; request ada move savings locker
           spawn safe 11 13 as safe; give bob key as key; request bob open safe
           spawn armoury 20 20 as armoury; spawn anvil 11 10
           spawn nail 30 30 as nails; set nails quantity 9; step 130
           request ada trade bob; request bob trade ada; request ada offer gun
           request bob offer key; request bob accept
           request ada craft plate; condition bob hasted on)");
    run("boost " + id_of("ada") + "; set ada health 15; step 10");
  }
  void expect_everything_goes_on() {
    run(R"(expect ada damage_taken 0.5; expect gun cooldown 0.6; expect bag weight 10
           expect pile label Junk; expect knife is_rotated true; expect safe locked false
           expect armoury carried 1; expect savings quantity 70; expect ada health 15
           step 19; expect bob hasted true; expect pile quantity 20; expect nails rusty true
           step 1; expect bob hasted false; expect pile quantity 18
           step 29; expect ada max_health 15; step 1; expect ada health 10
           request ada move savings ada; request ada accept; expect gun holder bob)");
  }

  const std::string content = item_content();
  SavedGame game;
};

TEST_F(SavedItems, AllOfItReplaysToTheSameHashes) {
  play_everything();
  EXPECT_THAT(game.error("request ada split pile 20"), HasSubstr("gives 1 to 19"));
  run("reload");
  expect_everything_goes_on();
  run("step 1");
  game.finish_and_replay();
}

TEST_F(SavedItems, AReloadChangesNoneOfIt) {
  play_everything();
  const auto hash = run("hash");
  EXPECT_EQ(run("reload; hash"), hash);
  expect_everything_goes_on();
}

TEST_F(SavedItems, ARestartChangesNoneOfIt) {
  play_everything();
  const auto hash = run("hash");
  game.restart(packs_with(content));
  EXPECT_EQ(run("hash"), hash);
  expect_everything_goes_on();
}

TEST_F(SavedItems, APackThatIsRemovedAndRestoredBringsItsItemsBackWhole) {
  play_everything();
  game.restart();
  run("step 1");
  game.restart(packs_with(content));
  run("expect pile quantity 20; expect pile label Junk; expect savings quantity 70");
  for (const char* type : {"vest", "scope", "backpack", "knife"})
    EXPECT_EQ(run(fmt::format("total {}", type)), 1) << type;
  run("expect pile holder bag; request ada open locker; request ada move savings ada");
}

TEST_F(SavedItems, ACrashAtTheCommitOfATradeLeavesAllOrNothing) {
  play_everything();
  must(game.saver->save());
  run("request ada accept; expect gun holder bob");
  game.start(packs_with(content));
  run("expect gun holder ada; expect key holder bob; request ada accept");
  must(game.saver->save());
  run("request bob drop gun");
  game.start(packs_with(content));
  run("expect gun holder bob; expect key holder ada; expect sight holder gun");
  EXPECT_THAT(game.error("request bob accept"), HasSubstr("not trading"));
}

TEST_F(SavedItems, ALowerStackLimitLosesNoneAndTakesNoMore) {
  run("give ada scrap as pile; set pile quantity 40; give ada scrap as one");
  reload_with("stack = 50", "stack = 10");
  EXPECT_THAT(game.error("request ada merge one pile"), HasSubstr("full"));
  run("request ada merge pile one; expect one quantity 10; expect pile quantity 31");
  reload_with("stack = 50", "");
  run("request ada drop pile 1; request ada craft vest");
  game.restart(packs_with(content));
  EXPECT_EQ(run("total scrap"), 36);
}

TEST_F(SavedItems, WhatWasInASlotOrAMountThatIsGoneIsKeptAndModifiesNothing) {
  play_everything();
  reload_with(R"(["body", "back"])", R"(["back"])");
  run("expect vest holder ada; expect ada damage_taken 1; expect bag slot 4");
  reload_with(R"(mounts = { top = { accepts = ["optic"] } })", "");
  run("expect sight location ground; expect gun cooldown 0.5; expect bag slot 5");
}

TEST_F(SavedItems, ARecipeThatIsRemovedMakesNothingAndUsesNothing) {
  play_everything();
  reload_with("[recipe.plate]", "[recipe.another]");
  run("step 30; expect pile quantity 20; request ada craft another");
  EXPECT_EQ(run("total brick"), 0);
}

TEST_F(SavedItems, WhatHasBeenRolledOutlastsItsAffix) {
  run("spawn armoury 20 20 as armoury");
  const std::string gun = run("show armoury")["items"][0].dump();
  const auto damage = run("get " + gun + " damage");
  reload_with("[affix.keen]", "[affix.other]");
  game.restart(packs_with(replaced(content, "[affix.keen]", "[affix.other]")));
  EXPECT_EQ(run("get " + gun + " damage"), damage);
  EXPECT_EQ(run("get " + gun + " label"), "Keen Magnum of Haste");
}

TEST_F(SavedItems, AStashThatShrinksOrIsRemovedLosesNothing) {
  play_everything();
  run("give ada key as spare; request ada place spare locker 64");
  reload_with("stash = { grid = [8, 8] }", "stash = { grid = [2, 1] }");
  EXPECT_EQ(run("get spare holder"), run("get savings holder"));
  game.restart(packs_with(replaced(content, "stash = { grid = [8, 8] }", "")));
  game.restart(packs_with(content));
  EXPECT_EQ(run("total coin"), 70);
  EXPECT_EQ(run("total key"), 2);
}

TEST_F(SavedItems, HistoryTellsOfEachQuantityAndItsCause) {
  run("give ada coin as purse; set purse quantity 30; step 1");
  const std::string part = run("request ada split purse 4").dump();
  run("request ada merge " + part + " purse; pay " + id_of("ada"));
  EXPECT_THAT(history_of("purse"), testing::ElementsAre("made 1", "taken 1", "added 29", "split 4",
                                                        "added 4", "used 3"));
  EXPECT_THAT(history_of(part), testing::ElementsAre("made 4", "merged 4", "gone 0"));
  EXPECT_EQ(run("history purse")["lines"].back()["by"], "the mod own");
  EXPECT_EQ(run("history " + part)["lines"][0]["by"], "a split of " + id_of("purse"));
}

TEST_F(SavedItems, HistoryNamesNoStackThatNeverOutlivedItsTransaction) {
  run(R"(give ada coin as purse; set purse quantity 30; give ada sack as bag; give ada key
         give bag coin as other; step 1)");
  must(game.saver->save());
  EXPECT_THAT(game.error("request ada split purse 4"), HasSubstr("no room"));
  EXPECT_EQ(game.simulation->capture(false).ledger.size(), 0U);
  run("request ada stow purse bag 5");
  EXPECT_EQ(history_of("purse").back(), "merged 5");
  EXPECT_EQ(run("history purse")["lines"].back()["by"], "into " + id_of("other"));
  EXPECT_EQ(run("history other")["lines"][2]["by"], "a merge of " + id_of("purse"));
}

}  // namespace
}  // namespace patina

// A field that was never written follows its default, by a reload or by a restart.

#include "tests/saves/saved_game.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

// The parameter says whether edits are taken up by a restart.
struct Rebalancing : testing::TestWithParam<bool>, SavedGame {
  // All the defaults are `level`, or follow from it.
  std::string write(int level) {
    return pack("own",
                fmt::format(R"(
      [item.lamp]
      components = {{ Charge = {{ level = {0}, note = "n{0}", lit = {1} }} }}
      [item.bare]
      components = {{ Charge = {{}} }}
      [patch."base:bat"]
      components = {{ Charge = {{ level = {0} }} }})",
                            level, level % 2 == 1),
                fmt::format(R"(
      local Charge = patina.component("Charge", {{ level = {0} + 100, note = "", lit = false }})
      local Touch = patina.component("Touch", {{}})
      patina.resource("Shop", {{ price = {0}, stock = {0} }})
      patina.command("charge", "", function(who, level)
        Charge:add(patina.find(who), {{ level = tonumber(level) }})
      end)
      patina.schedule("Update"):add(patina.system("touch", function(rows)
        for _, charge in rows:each() do charge.level = charge.level end
      end):query(patina.query():component(Charge):with(Touch))))",
                            level));
  }
  void take_up(const std::string& mod) {
    if (GetParam()) return restart({mod});
    must(simulation->reload({"test", mod}));
  }
};

TEST_P(Rebalancing, WhatWasNeverWrittenFollowsAndWhatWasStays) {
  start({write(5)});
  run(R"(spawn lamp 1 1 as fresh
         spawn lamp 1 1 as drained
         set drained Charge.level 0
         spawn lamp 1 1 as same
         set same Charge.level 5
         spawn lamp 1 1 as touched
         set touched Touch true
         spawn lamp 1 1 as given
         charge given 7
         spawn bare 1 1 as bare
         spawn plank 1 1 as added
         charge added
         set world Shop.stock 5
         step 1
         set touched Touch false)");
  for (const int level : {7, 0, 8}) {
    take_up(write(level));
    run(fmt::format(R"(expect fresh Charge.level {0}
                       expect fresh Charge.lit {1}
                       expect drained Charge.note n{0}
                       expect bare Charge.level {2}
                       expect added Charge.level {2}
                       expect world Shop.price {0}
                       expect world Shop.stock 5
                       expect drained Charge.level 0
                       expect same Charge.level 5
                       expect touched Charge.level 5
                       expect given Charge.level 7
                       audit)",
                    level, level % 2 == 1, level + 100));
  }
}

TEST_P(Rebalancing, AComponentThatIsAddedAgainStartsUnwritten) {
  start({write(5)});
  run(R"(spawn plank 1 1 as plank
         charge plank 3
         set plank Charge false
         charge plank
         spawn lamp 1 1 as lamp
         set lamp Charge false
         charge lamp)");
  const auto hash = run("hash");
  take_up(write(5));
  EXPECT_EQ(run("hash"), hash);
  take_up(write(6));
  run("expect plank Charge.level 106");
}

TEST_P(Rebalancing, WhatWasKeptForAMissingPackFollowsWhenItReturns) {
  start({write(5)});
  run(R"(spawn lamp 1 1 as lamp
         spawn lamp 1 1 as set_lamp
         set set_lamp Charge.level 5
         spawn bat 1 1 as bat
         spawn bat 1 1 as set_bat
         set set_bat Charge.level 5)");
  restart();
  take_up(write(6));
  run("expect bat Charge.level 6\nexpect set_bat Charge.level 5\nexpect world Shop.price 6");
  restart({write(6)});
  run("expect lamp Charge.level 6\nexpect set_lamp Charge.level 5");
}

TEST_P(Rebalancing, TheGamesOwnAmountsFollowWhileTheyAreAsNew) {
  start();
  run(R"(spawn magnum 1 1 as gun
         spawn magnum 1 1 as fired
         set fired loaded 5
         spawn banana 1 1 as banana
         spawn banana 1 1 as bitten
         set bitten durability 80
         spawn orc 20 20 as orc
         spawn orc 30 30 as hurt
         set hurt health 1)");
  take_up(pack("own", R"(
    [patch."base:magnum"]
    gun = { magazine = 8, spare = 60 }
    [patch."base:banana"]
    supply.durability = 200
    [patch."base:orc"]
    health.max = 9)"));
  run(R"(expect gun loaded 6
         expect gun spare 60
         expect fired ammo 11
         expect banana durability 200
         expect bitten durability 80
         expect orc health 9
         expect hurt health 1
         audit)");
}

TEST_P(Rebalancing, AReleasedSaveFollowsToo) {
  const fs::path formats = PATINA_FORMATS_DIR;
  const auto smithy = [&](int level) {
    return pack("smithy", fmt::format("[item.lamp]\ncomponents.Charge.level = {}", level),
                contents_of(formats / "mods-1/main.lua"));
  };
  for (const bool is_missing_at_first : {false, true}) {
    crash();
    fs::copy(formats / "mods-1.db", file(), fs::copy_options::overwrite_existing);
    if (is_missing_at_first) start();
    if (is_missing_at_first) run("save");
    start({smithy(GetParam() ? 8 : 5)});
    take_up(smithy(8));
    run(R"(expect fresh Charge.level 8
           expect drained Charge.level 0
           expect plank Charge.level 1
           expect plank Charge.watts 9
           expect world Tally.beats 1
           expect world Tally.price 3)");
  }
}

INSTANTIATE_TEST_SUITE_P(By, Rebalancing, testing::Bool(),
                         [](const auto& way) { return way.param ? "Restart" : "Reload"; });

}  // namespace
}  // namespace patina

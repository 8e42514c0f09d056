// What a veto forbids, what it may do, and what happens when it fails.

#include "server/script/mod.hpp"
#include "tests/support/modded.hpp"

namespace patina {
namespace {

TEST(Vetoes, ACancelledDropLeavesTheItemHeld) {
  Modded game(R"(
    patina.veto("dropped", function(item) return patina.is(item, "magnum") and "it is cursed" end)
    patina.veto("picked_up", function(item) return patina.is(item, "bat") end)
    patina.on("dropped", function() note("dropped") end)
  )");
  auto& ada = game.join("ada", {10, 10});
  const auto gun = game.give(ada, "magnum");
  const auto bat = game.spawn("bat", {10, 10});
  ada.drop();
  EXPECT_EQ(game.notes_after(3), "");
  EXPECT_EQ(game.location(gun), "equipped");
  EXPECT_EQ(game.location(bat), "ground");
  EXPECT_THAT(game.error(fmt::format("teleport {} 1 1", raw(gun))), HasSubstr("it is cursed"));
  game.set(ada, "health", 0);
  EXPECT_EQ(game.notes(), "dropped");
}

TEST(Vetoes, CanOnlyRead) {
  for (const char* meddling : {"patina.despawn(item)", "R:of().n = 1"}) {
    Modded game(fmt::format("patina.veto('dropped', function(item) {} end)", meddling));
    auto& ada = game.join("ada", {10, 10});
    const auto gun = game.give(ada, "magnum");
    ada.drop();
    game.step();
    EXPECT_EQ(game.location(gun), "equipped");
    EXPECT_EQ(game.value("get world R.n"), "0");
    EXPECT_THAT(game.script_messages(), HasSubstr("the veto of 'dropped' forbids that move"));
  }
}

TEST(Vetoes, OneThatFailsForbidsThatMoveAndStays) {
  for (const char* bug :
       {"error('bug')", "while true do end", "local function f() return 1 + f() end f()",
        "local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(100000) .. i end"}) {
    SCOPED_TRACE(bug);
    Modded game(fmt::format(R"(patina.veto("picked_up", function(item)
      if patina.is(item, "bat") then {} end
      return patina.is(item, "magnum")
    end)
    update:add(system("other", function() error("another bug") end)))",
                            bug));
    game.value("player ada 10 10");
    const auto bat = game.spawn("bat", {10, 10});
    const auto gun = game.spawn("magnum", {10.1, 10});
    game.step(3);
    const auto plank = game.give(game.spawn("player", {30, 30}), "plank");
    EXPECT_EQ(game.location(bat), "ground");
    EXPECT_EQ(game.location(gun), "ground");
    EXPECT_NE(game.location(plank), "ground");
    EXPECT_THAT(game.script_messages(), HasSubstr("the veto of 'picked_up' forbids that move"));
  }
}

TEST(Vetoes, AFailingUseIsForbiddenAndTheErrorsStayFew) {
  Modded game("patina.veto('used', function() error('at ' .. patina.tick()) end)");
  game.value("player ada 10 10");
  game.value("give ada magnum as gun");
  for (int tick = 0; tick < 150; ++tick) {
    game.value("input ada use");
    game.step();
  }
  game.value("expect gun loaded 6");
  const ModReport report = report_on_mods(game.world()).front();
  EXPECT_GE(report.error_count, 150);
  EXPECT_EQ(report.errors.size(), Mod::max_reported);
}

TEST(Vetoes, AnEndlessOneCostsLittleAfterItsFirstCall) {
  Modded game(R"(rounds = 0 function spent() return rounds end
    patina.veto("picked_up", function() while true do rounds = rounds + 1 end end))");
  game.value("player ada 10 10");
  for (int count = 0; count < 200; ++count) game.spawn("bat", {10, 10});
  game.step();
  const double first = std::stod(game.value("call spent"));
  game.step();
  const double more = std::stod(game.value("call spent")) - first;
  EXPECT_GT(more, 0);
  EXPECT_LT(more, first / 20);
  game.value("expect ada carried 0");
}

}  // namespace
}  // namespace patina

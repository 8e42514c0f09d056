// Timers, tables, tiles, zones, cooldowns and windows through restarts and replays.

#include "tests/saves/saved_game.hpp"

namespace patina {
namespace {

constexpr const char* mod_content = R"(
  [action.dash]
  cooldown = 10
  [patch."test:empty"]
  zones = [{ name = "camp", x = 8, y = 8, width = 4, height = 4 }])";

constexpr const char* mod_script = R"(
  local Log = patina.resource("Log", { lines = {} })
  local function log(line) table.insert(Log:of().lines, line) end
  patina.event("ring")
  patina.on("ring", function(details) log(details.word) end)
  patina.on("entered", function(_, zone) log(zone) end)
  patina.on("action", function(player)
    patina.after(2, "ring", { word = "rang" })
    patina.set_tile("wall", 20, 20)
  end)
  patina.chat_command("ask", "Asks.", function(player)
    patina.show(player, "ask", { { kind = "field", key = "word" }, { kind = "button", key = "ok" } })
  end)
  patina.on("clicked", function(_, _, key, _, values) if key == "ok" then log(values.word) end end)
  patina.command("tile", "", function() return patina.tile(20, 20) end))";

class SavedMods : public testing::Test {
 protected:
  SavedMods() {
    game.records = true;
    game.pack("own", mod_content, mod_script);
    game.files.write("own/pack.toml", "name = 'own'\nrequires = ['test']");
    game.start(packs);
    game.run(R"(player ada 10 10
                step 1
                request ada dash
                request ada say /ask
                request ada click ask word two words
                reload
                request ada click ask ok
                step 30)");
  }

  SavedGame game;
  std::vector<std::string> packs{game.files.path() / "own"};
};

TEST_F(SavedMods, ARestartKeepsThemAndDoublesNothing) {
  game.restart(packs);
  EXPECT_EQ(game.run("tile"), "wall");
  EXPECT_THAT(game.error("request ada dash"), testing::HasSubstr("is ready in 9.0 s"));
  EXPECT_THAT(game.error("request ada click ask ok"), testing::HasSubstr("not open"));
  EXPECT_EQ(game.run("step 29\nget world Log.lines"), "{'camp', 'two words'}");
  EXPECT_EQ(game.run("step 1\naudit\nget world Log.lines"), "{'camp', 'two words', 'rang'}");
}

TEST_F(SavedMods, ATimerWaitsForItsMissingPack) {
  game.restart({"test"});
  game.run("step 100");
  game.restart(packs);
  EXPECT_THAT(game.run("step 1\nget world Log.lines").get<std::string>(),
              testing::HasSubstr("'rang'}"));
}

TEST_F(SavedMods, TheyReplayToTheSameHashes) {
  EXPECT_THAT(game.error("request ada click ask gone"), testing::HasSubstr("look again"));
  game.run("request ada dismiss ask\nstep 60");
  game.finish_and_replay();
}

}  // namespace
}  // namespace patina

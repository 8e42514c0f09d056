// A recording that goes on in new files.

#include "common/random.hpp"
#include "server/replay/playback.hpp"
#include "tests/saves/saved_game.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t file_bytes = 40'000;

class Rotation : public testing::Test {
 protected:
  void start(std::uint64_t total_bytes, std::string_view lua = {}) {
    game.records = true;
    game.rotation = {file_bytes, total_bytes};
    game.start({game.pack("own", "", lua)});
    ada = game.join("ada", "key");
    game.run("give ada magnum\nspawn orc 16 10");
  }

  // With inputs that do not compress.
  void play(Ticks ticks) {
    for (; ticks > 0; --ticks) {
      const auto part = [this] { return static_cast<double>(random.below(2001)) / 1000 - 1; };
      const Input input{.move = {part(), part()}, .held = {raw(Button::use)}};
      game.simulation->step({.inputs = {{ada, input}}});
      game.recorder->keep_up(TickRate{}.time(++played));
    }
  }

  [[nodiscard]] std::vector<fs::path> files() const {
    std::vector<fs::path> found;
    for (const auto& entry : fs::directory_iterator(game.files.path())) {
      if (entry.is_regular_file()) found.push_back(entry.path());
    }
    return found;
  }

  static Result<Ticks> replay_alone(const fs::path& file) {
    return Playback::open(file, {}).and_then([](const std::unique_ptr<Playback>& playback) {
      return playback->run().map([&] { return playback->ticks(); });
    });
  }
  static Result<> replay(const fs::path& file) { return with_playback(file, {}, &Playback::run); }

  SavedGame game;
  EntityId ada{};
  Random random{1};
  Ticks played = 0;
};

TEST_F(Rotation, EachFileReplaysAloneAndNoTickIsLeftOut) {
  start(0);
  play(3000);
  must(game.recorder->finish());
  ASSERT_GE(files().size(), 3);
  Ticks ticks = 0;
  for (const fs::path& file : files()) {
    EXPECT_LT(fs::file_size(file), file_bytes * 3 / 2);
    ticks += must(replay_alone(file));
  }
  EXPECT_EQ(ticks, 3001);
}

TEST_F(Rotation, TheOldestAreRemovedButNotThoseOfAnEarlierReleaseOrOtherFiles) {
  const fs::path released = game.recording().string() + ".1";
  fs::copy(fs::path(PATINA_FORMATS_DIR) / "replay-1.replay", released);
  const fs::path notes = game.files.write("game.replay.2", "my notes");
  start(3 * file_bytes);
  play(8000);
  must(game.recorder->finish());
  EXPECT_TRUE(fs::exists(released));
  EXPECT_TRUE(fs::exists(notes));
  EXPECT_FALSE(fs::exists(game.recording().string() + ".3"));
  EXPECT_LE(files().size(), 5);
  must(replay_alone(game.recording()));
}

TEST_F(Rotation, AModsLuaVariablesAreReachedThroughTheEarlierFiles) {
  start(0, R"(
    local Sum = patina.resource("Sum", { value = 0 })
    local runs = 0
    function on_script_loaded()
      patina.schedule("Update"):add(patina.system("count", function(sum)
        runs = runs + 1
        sum.value = runs
      end):resource(Sum))
    end)");
  play(3000);
  must(game.recorder->finish());
  const fs::path second = game.recording().string() + ".2";
  EXPECT_FALSE(replay_alone(second));
  for (const fs::path& file : files()) must(replay(file));

  fs::remove(game.recording().string() + ".1");
  EXPECT_THAT(replay(second).error(), HasSubstr("Lua variables"));
}

TEST_F(Rotation, AFileThatIsRemovedIsBegunAgain) {
  start(0);
  play(30);
  fs::remove(game.recording());
  play(100);
  must(game.recorder->finish());
  EXPECT_GT(must(replay_alone(game.recording())), 50);
}

}  // namespace
}  // namespace patina

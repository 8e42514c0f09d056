// Recordings: what they hold, how damage shows, and how they go on in new files.

#include <set>

#include "common/random.hpp"
#include "server/game/setup.hpp"
#include "server/replay/playback.hpp"
#include "tests/saves/saved_game.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

class Recording : public testing::Test {
 protected:
  Recording() {
    game.records = true;
    game.start({write_mod(1)});
    game.run(
        "spawn magnum 10 10 as gun\nplayer ada 12 10\nspawn orc 16 10\ninput ada move -1 0\nstep "
        "40");
  }

  std::string write_mod(int step) {
    return game.pack("own", "",
                     fmt::format(R"(
      local Sum = patina.resource("Sum", {{ value = 0 }})
      local runs = 0
      function on_script_loaded()
        patina.command("bump", "adds", function() Sum:of().value = Sum:of().value + math.random(9) end)
        patina.schedule("Update"):add(patina.system("add", function(sum)
          runs = runs + 1
          sum.value = sum.value + runs * {}
        end):resource(Sum))
      end)",
                                 step));
  }

  SavedGame game;
};

TEST_F(Recording, HoldsThePacksAndEveryReloadAndCommand) {
  game.run("bump");
  game.files.write("own/extra.toml", "[item.lamp]");
  write_mod(5);
  game.run("reload\nspawn lamp 3 3 as lamp\nstep 10\ndespawn lamp");
  game.files.write("own/main.lua", "end");
  EXPECT_THAT(game.error("reload"), HasSubstr("main.lua"));
  game.run("step 10");
  write_mod(2);
  fs::remove(game.files.path() / "own/extra.toml");
  must(game.simulation->reload());
  EXPECT_THAT(game.error("spawn lamp 3 3"), HasSubstr("lamp"));
  game.join("bob", "key");
  game.run("step 9\nbump");
  must(game.recorder->finish());
  fs::remove_all(game.files.path() / "own");
  EXPECT_EQ(must(replay(game.recording())), 70);
  EXPECT_EQ(must(replay(game.recording(), {.threads = 2})), 70);
}

TEST_F(Recording, StartsFromTheSaveAndKeepsTheEarlierOne) {
  must(game.recorder->finish());
  game.restart({write_mod(1)});
  game.run("input ada use\nstep 25");
  EXPECT_EQ(game.finish_and_replay(), 25);
  EXPECT_EQ(must(replay(game.recording().string() + ".1")), 40);
}

TEST_F(Recording, IsNotDisplacedWhileItIsBeingMade) {
  const auto other = must(Simulation::create({}));
  const auto second = Recorder::start(game.recording(), *other, nullptr);
  ASSERT_FALSE(second);
  EXPECT_THAT(second.error(), HasSubstr("another server is recording there"));
  EXPECT_EQ(game.finish_and_replay(), 40);
}

TEST_F(Recording, NamesTheFirstTickThatDiffers) {
  must(game.recorder->finish());
  const auto stray = [](patina::Setup& setup) {
    setup.update.add({.name = "stray", .run_alone = [](World& world) {
                        if (world.now() == Tick{17}) world.despawn(EntityId{1});
                      }});
  };
  EXPECT_THAT(replay(game.recording(), {.features = {stray}}).error(),
              HasSubstr("tick 17 differs"));
}

TEST_F(Recording, IsReadUpToACutAndDamageIsToldApartFromOne) {
  for (int second = 1; second <= 5; ++second) {
    game.recorder->keep_up(std::chrono::seconds{second});
    game.run("step 10");
  }
  must(game.recorder->finish());
  const std::string whole = contents_of(game.recording());
  std::set<Ticks> lengths;
  for (std::size_t cut = 0; cut < 900; cut += 30)
    lengths.insert(must(replay(game.files.write("cut", whole.substr(0, whole.size() - cut)))));
  EXPECT_THAT(lengths, testing::IsSupersetOf({60, 70, 80, 90}));

  for (std::size_t back = 1; back < 300; back += 23) {
    std::string bytes = whole;
    bytes[bytes.size() - back] ^= 4;
    const auto outcome = replay(game.files.write("damaged", bytes));
    EXPECT_THAT(outcome ? "" : outcome.error(), HasSubstr("damaged")) << back;
  }
  EXPECT_THAT(replay(game.files.write("newer", "Patina replay 99\n")).error(),
              HasSubstr("format 99"));
  EXPECT_THAT(replay(game.files.write("other", "hello")).error(),
              HasSubstr("not a Patina recording"));
}

TEST(RecordedFile, CannotLeadOutOfItsFolder) {
  for (const char* path : {"../x", "/x", "a/../../x", ""}) {
    std::string chunk;
    recorded::append(recorded::File{path, "x"}, chunk);
    EXPECT_FALSE(recorded::decode_chunk(chunk)) << path;
  }
}

TEST(SavedRequests, ThoseOfClientsAndOfTheConsoleReplayAndOneThatWaitsOutlastsARestart) {
  SavedGame game;
  game.records = true;
  game.start();
  const EntityId ada{game.run("player ada 10 10").get<std::uint64_t>()};
  game.run("spawn chest 11 10 as box\ninput ada interact\nstep 1");
  const EntityId gun{game.run("give ada magnum as gun").get<std::uint64_t>()};
  game.simulation->step({.requests = {{ada, {"transfer", {gun}}}}});
  game.run("expect gun holder box\nrequest ada transfer gun\nstep 1\nexpect gun holder ada");
  game.run("input ada transfer gun");
  game.finish_and_replay();

  game.restart();
  game.run("step 1\nexpect gun holder box");
}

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

  // Falls back on the earlier files, as `patina-server replay` does.
  static Result<> replay_in_session(const fs::path& file) {
    return with_playback(file, {}, &Playback::run);
  }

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
    ticks += must(replay(file));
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
  must(replay(game.recording()));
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
  EXPECT_FALSE(replay(second));
  for (const fs::path& file : files()) must(replay_in_session(file));

  fs::remove(game.recording().string() + ".1");
  EXPECT_THAT(replay_in_session(second).error(), HasSubstr("Lua variables"));
}

TEST_F(Rotation, AFileThatIsRemovedIsBegunAgain) {
  start(0);
  play(30);
  fs::remove(game.recording());
  play(100);
  must(game.recorder->finish());
  EXPECT_GT(must(replay(game.recording())), 50);
}

}  // namespace
}  // namespace patina

// Saves and recordings as files: damaged, cut off, older and newer.

#include <SQLiteCpp/SQLiteCpp.h>

#include "server/game/setup.hpp"
#include "server/persist/ledger_table.hpp"
#include "server/replay/playback.hpp"
#include "tests/saves/saved_game.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

std::map<std::string, std::string> files_in(const fs::path& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : fs::directory_iterator(folder)) files[entry.path()] = contents_of(entry);
  return files;
}

class SaveFile : public testing::Test {
 protected:
  SaveFile() {
    game.start();
    for (int count = 0; count < 300; ++count) game.run("spawn magnum 10 10");
    hash = game.run("player ada 20 20\nsave\nhash");
    game.crash();
  }

  void execute(const char* sql) const {
    SQLite::Database(game.file(), SQLite::OPEN_READWRITE).exec(sql);
  }

  void expect_refused(std::string_view why) {
    const auto before = files_in(game.data.path());
    const Result<> started = game.try_start();
    game.crash();
    ASSERT_FALSE(started);
    EXPECT_THAT(started.error(), HasSubstr(why));
    EXPECT_TRUE(files_in(game.data.path()) == before);
  }

  SavedGame game;
  nlohmann::json hash;
};

TEST_F(SaveFile, ANewerOneIsRefusedUntouched) {
  execute("PRAGMA user_version = 99");
  expect_refused("format 99");
}

TEST_F(SaveFile, AMissingRowIsNoticed) {
  execute("DELETE FROM entities WHERE place = 301");
  expect_refused("damaged");
}

TEST_F(SaveFile, OneThatIsEmptyCutOffOrSomethingElseIsRefusedUntouched) {
  const std::string whole = contents_of(game.file());
  for (const std::string& bytes :
       {std::string(), whole.substr(0, whole.size() / 2), std::string(5000, 'x')}) {
    game.data.write(Archive::file_name, bytes);
    expect_refused("cannot open the save");
  }
  fs::rename(game.file(), game.file().string() + "-wal");
  expect_refused("it is missing");
}

TEST_F(SaveFile, AChangedByteIsRefusedOrChangesNothing) {
  const std::string whole = contents_of(game.file());
  Random random(1);
  int refused = 0;
  for (int trial = 0; trial < 100; ++trial) {
    std::string bytes = whole;
    char& byte = bytes[random.below(bytes.size())];
    byte = static_cast<char>(byte ^ static_cast<int>(1 + random.below(127)));
    game.crash();
    game.data.write(Archive::file_name, bytes);
    if (game.try_start()) {
      EXPECT_EQ(game.run("hash"), hash);
    } else {
      ++refused;
    }
  }
  EXPECT_GT(refused, 10);
}

TEST_F(SaveFile, AnOlderOneIsMigratedWholeOrNotAtAllAndACopyIsKept) {
  const std::size_t version = game.archive_options.migrations.size();
  game.archive_options.migrations.emplace_back(
      "CREATE TABLE notes (text); SELECT * FROM nothing_here");
  EXPECT_THAT(game.try_start().error(), HasSubstr("nothing_here"));
  game.archive_options.migrations.back() = "CREATE TABLE notes (text)";
  game.start();
  EXPECT_EQ(game.run("save\nhash"), hash);
  game.crash();
  execute("INSERT INTO notes VALUES ('there')");

  game.archive_options.migrations.pop_back();
  expect_refused("use a newer server");
  fs::rename(fmt::format("{}.format-{}", game.file().string(), version), game.file());
  game.start();
  EXPECT_EQ(game.run("hash"), hash);
}

TEST(Ledger, WaitingLinesComeBackWholeByItemAndInOrder) {
  const LedgerEntry made{EntityId{1ULL << 54U},
                         "base:scrap",
                         {Tick{1LL << 40U}, LedgerAction::made, 31, 8191.5F, 0.25F, "ada (1)", 900},
                         7};
  LedgerQueue earlier;
  earlier.add(made);
  LedgerQueue later;
  later.add({EntityId{2}, "", {.tick = Tick{5}, .action = LedgerAction::taken, .by = "bob (2)"}});
  later.add({made.item, "", {.tick = Tick{3}, .action = LedgerAction::gone, .by = "ada (1)"}});
  earlier.append(later);

  std::vector<std::string> lines;
  earlier.each_by_item([&](const LedgerEntry& entry) {
    const auto& [tick, action, floor, x, y, by, quantity] = entry.line;
    lines.push_back(fmt::format("{} [{}] {} {} {} {} {:.2f} {:.2f} {} {}", raw(entry.item),
                                entry.type, entry.left_out, raw(tick), action_names[raw(action)],
                                floor, x, y, by, quantity));
  });
  EXPECT_THAT(lines,
              testing::ElementsAre(
                  "2 [] 0 5 taken 0 0.00 0.00 bob (2) 0",
                  "18014398509481984 [base:scrap] 7 1099511627776 made 31 8191.50 0.25 ada (1) 900",
                  "18014398509481984 [] 0 3 gone 0 0.00 0.00 ada (1) 0"));
}

TEST(Ledger, ForgetsTheItemsThatHaveBeenGoneLongest) {
  Archive archive;
  LedgerQueue entries;
  entries.add({EntityId{1}, "lasting", {Tick{1}, LedgerAction::made}});
  for (std::uint64_t id = 2; id < max_gone_items + 3; ++id) {
    for (const LedgerAction action : {LedgerAction::made, LedgerAction::gone})
      entries.add({EntityId{id}, "", {Tick{2}, action}});
  }
  must(archive.commit({}, entries));
  EXPECT_EQ(must(archive.history(EntityId{1})).type, "lasting");
  EXPECT_FALSE(archive.history(EntityId{2}));
  EXPECT_TRUE(archive.history(EntityId{3}));
}

// Gives the number of ticks.
Result<Ticks> replay(const fs::path& file, const SimOptions& options = {}) {
  const auto playback = Playback::open(file, options);
  PATINA_TRY(playback);
  return (*playback)->run().map([&] { return (*playback)->ticks(); });
}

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
  must(game.recorder->finish());
  EXPECT_EQ(must(replay(game.recording())), 25);
  EXPECT_EQ(must(replay(game.recording().string() + ".1")), 40);
}

TEST_F(Recording, IsNotDisplacedWhileItIsBeingMade) {
  const auto other = must(Simulation::create({}));
  const auto second = Recorder::start(game.recording(), *other, nullptr);
  ASSERT_FALSE(second);
  EXPECT_THAT(second.error(), HasSubstr("another server is recording there"));
  must(game.recorder->finish());
  EXPECT_EQ(must(replay(game.recording())), 40);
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

// tests/formats/README.md says how these were made. They must open in every later release.

TEST(Formats, TheSaveOfFormat1Opens) {
  const fs::path formats = PATINA_FORMATS_DIR;
  SavedGame game;
  fs::copy(formats / "save-1.db", game.file());
  game.start({"frost", "oil_can"});
  EXPECT_THAT(game.simulation->warnings(), testing::IsEmpty());
  game.run(contents_of(formats / "save-1.expect"));
  EXPECT_EQ(game.run("history gun")["lines"][1]["by"], "ada (1)");
}

TEST(Formats, TheRecordingOfFormat1Replays) {
  EXPECT_EQ(must(replay(fs::path(PATINA_FORMATS_DIR) / "replay-1.replay")), 100);
}

}  // namespace
}  // namespace patina

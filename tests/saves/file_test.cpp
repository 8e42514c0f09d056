// Saves as files: damaged, cut off, older and newer. Also the first released formats.

#include <SQLiteCpp/SQLiteCpp.h>

#include "common/random.hpp"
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

// Another program removes, replaces or changes the files of a running server.

#include <csignal>

#include <fcntl.h>

#include "server/persist/data_folder.hpp"
#include "tests/process_kit/eventually.hpp"
#include "tests/process_kit/server_process.hpp"
#include "tests/saves/saved_game.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

struct Mishap {
  const char* name;
  void (*befall)(const fs::path& data);
  bool keeps_histories = true;
};

void PrintTo(const Mishap& mishap, std::ostream* out) { *out << mishap.name; }

fs::path another_world() { return fs::path(PATINA_FORMATS_DIR) / "yard-1.db"; }

class LostFiles : public testing::Test {
 protected:
  void start() {
    server.emplace(
        Launch{{"--pack", "test", "--map", "empty", "--stall-seconds", "1", "--data", data}});
  }
  void crash_and_start() {
    server->signal(SIGKILL);
    server->wait();
    start();
  }
  [[nodiscard]] Outcome health() const {
    return run({{program_path("patina-server"), "health", "--data", data}});
  }

  TempFolder folder;
  fs::path data = folder.path() / "data";
  std::optional<ServerProcess> server;
};

class AfterMishap : public LostFiles, public testing::WithParamInterface<Mishap> {};

TEST_P(AfterMishap, WhatIsReportedAsSavedOutlastsACrash) {
  start();
  const std::string key = contents_of(data / "server.key");
  server->value("spawn rifle 5 5 as old");
  server->value("save");
  GetParam().befall(data);
  for (int count = 0; count < 50; ++count) server->value("spawn magnum 10 10");
  server->value("save");
  EXPECT_TRUE(eventually([&] { return health().status == 0; }));
  server->value("spawn magnum 10 10");
  server->value("save");

  crash_and_start();
  EXPECT_EQ(server->value("count magnum"), "51");
  EXPECT_EQ(server->value("count rifle"), "1");
  EXPECT_EQ(contents_of(data / "server.key"), key);
  if (GetParam().keeps_histories) {
    EXPECT_EQ(nlohmann::json::parse(server->value("history old"))["lines"].size(), 1);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Saves, AfterMishap,
    testing::Values(
        Mishap{"LogRemoved", [](const fs::path& data) { fs::remove(data / "world.db-wal"); }},
        Mishap{"IndexRemoved", [](const fs::path& data) { fs::remove(data / "world.db-shm"); }},
        Mishap{"DatabaseRemoved", [](const fs::path& data) { fs::remove(data / "world.db"); }},
        Mishap{"FolderRemoved", [](const fs::path& data) { fs::remove_all(data); }},
        Mishap{"FolderMoved", [](const fs::path& data) { fs::rename(data, data.string() + "2"); }},
        Mishap{"LogEmptied",
               [](const fs::path& data) { fs::resize_file(data / "world.db-wal", 0); }, false},
        Mishap{"DatabaseOverwritten",
               [](const fs::path& data) {
                 std::ofstream(data / "world.db") << contents_of(another_world());
               },
               false}));

TEST_F(LostFiles, ADatabaseThatTookTheSavesPlaceIsKept) {
  start();
  server->value("spawn magnum 10 10");
  fs::copy(another_world(), data / "incoming");
  fs::rename(data / "incoming", data / "world.db");
  server->value("save");
  EXPECT_TRUE(contents_of(data / "world.db.replacement-1") == contents_of(another_world()));
  crash_and_start();
  EXPECT_EQ(server->value("count magnum"), "1");
}

TEST_F(LostFiles, SavesFailWhileAnotherServerHasTheFolderAndThenCatchUp) {
  const fs::path first = folder.path() / "first";
  fs::create_directory(first);
  fs::create_directory_symlink(first, data);
  start();
  server->value("spawn knife 10 10");
  {
    const DataFolder other = must(DataFolder::claim(folder.path() / "other"));
    fs::create_directory_symlink(other.path(), folder.path() / "new link");
    fs::rename(folder.path() / "new link", data);
    EXPECT_THAT(server->ask("save"), HasSubstr("another server is using it"));
    EXPECT_THAT(server->ask("backup"), HasSubstr("the save's files are gone"));
    EXPECT_TRUE(eventually([&] {
      return run({{program_path("patina-server"), "health", "--data", first}})
                 .errors.find("are not saved") != std::string::npos;
    }));
    EXPECT_TRUE(fs::is_empty(other.path()));
  }
  server->value("save");
  crash_and_start();
  EXPECT_EQ(server->value("count knife"), "1");
}

TEST_F(LostFiles, ABackupLeavesLinksToTheDatabaseUnopened) {
  start();
  server->value("save");
  fs::create_symlink("world.db", data / "latest.db");
  fs::create_hard_link(data / "world.db-shm", data / "index");
  const fs::path backup = folder.path() / "backup";
  server->value("backup " + backup.string());
  EXPECT_FALSE(fs::exists(backup / "latest.db"));
  for (const char* name : {"world.db", "world.db-shm"}) {
    const Descriptor file(open((data / name).c_str(), O_RDWR | O_CLOEXEC));
    struct flock lock{};
    lock.l_type = F_WRLCK;
    ASSERT_EQ(fcntl(file.number(), F_GETLK, &lock), 0);
    EXPECT_EQ(lock.l_pid, server->pid()) << name;
  }
}

TEST_F(LostFiles, ADatabaseThatIsALinkIsReadWithItsLog) {
  start();
  server->signal(SIGTERM);
  server->wait();
  const fs::path elsewhere = folder.path() / "elsewhere.db";
  fs::rename(data / "world.db", elsewhere);
  fs::create_symlink(elsewhere, data / "world.db");
  start();
  server->value("spawn magnum 10 10");
  server->value("save");
  crash_and_start();
  EXPECT_EQ(server->value("count magnum"), "1");

  server.reset();
  fs::remove(elsewhere);
  EXPECT_THAT(run({{program_path("patina-server"), "sim", "--data", data}}).errors,
              HasSubstr("elsewhere.db, which is missing"));
}

}  // namespace
}  // namespace patina

// A seeded disk under SQLite. It keeps real files, and fails, dies and loses power when told to.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <sqlite3.h>

#include "common/random.hpp"

namespace patina {

class Disk {
 public:
  static constexpr const char* name = "faulty";

  // SQLite knows it by `own_name`, which outlives it.
  explicit Disk(std::uint64_t seed, const char* own_name = name);
  Disk(const Disk&) = delete;
  Disk& operator=(const Disk&) = delete;
  ~Disk();

  // After that many more writes and syncs, each fails until `mend`. The first may be half done.
  void fail_after(std::uint64_t operations);
  void mend();
  [[nodiscard]] bool has_failed() const { return error_ != SQLITE_OK && operations_left_ < 0; }
  // With no file open: each write that was never synced is kept, lost or torn.
  void lose_power();
  // For when the files that had them have been replaced.
  void forget_unsynced() { unsynced_.clear(); }

 private:
  struct File;
  struct Unsynced {
    std::int64_t offset = 0;
    std::string before{};
  };

  static Disk& of(sqlite3_vfs* system) { return *static_cast<Disk*>(system->pAppData); }
  static File& file_of(sqlite3_file* handle);
  static int open(sqlite3_vfs* system, const char* path, sqlite3_file* handle, int flags,
                  int* granted);
  static int remove(sqlite3_vfs* system, const char* path, int sync_folder);
  static int write(sqlite3_file* handle, const void* bytes, int count, sqlite3_int64 offset);
  static int truncate(sqlite3_file* handle, sqlite3_int64 size);
  static int sync(sqlite3_file* handle, int flags);
  int next_outcome();

  Random random_;
  sqlite3_vfs* real_;
  sqlite3_vfs system_;
  std::map<const sqlite3_io_methods*, sqlite3_io_methods> methods_;  // By the real ones.
  std::map<std::string, std::vector<Unsynced>> unsynced_;
  int error_ = SQLITE_OK;
  std::int64_t operations_left_ = 0;
};

}  // namespace patina

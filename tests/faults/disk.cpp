#include "tests/faults/disk.hpp"

#include <algorithm>
#include <cstddef>
#include <fstream>

namespace patina {

// It lies after the real file's memory.
struct Disk::File {
  Disk* disk = nullptr;
  const char* path = nullptr;  // SQLite keeps it until the file is closed.
  const sqlite3_io_methods* real = nullptr;
};

Disk::Disk(std::uint64_t seed, const char* own_name)
    : random_(seed), real_(sqlite3_vfs_find(nullptr)), system_(*real_) {
  system_.zName = own_name;
  system_.szOsFile += sizeof(File);
  system_.pAppData = this;
  system_.xOpen = open;
  system_.xDelete = remove;
  sqlite3_vfs_register(&system_, 0);
}

Disk::~Disk() { sqlite3_vfs_unregister(&system_); }

Disk::File& Disk::file_of(sqlite3_file* handle) {
  return *reinterpret_cast<File*>(reinterpret_cast<std::byte*>(handle) +
                                  sqlite3_vfs_find(nullptr)->szOsFile);
}

void Disk::fail_after(std::uint64_t operations) {
  error_ = random_.chance(0.5) ? SQLITE_FULL : SQLITE_IOERR;
  operations_left_ = static_cast<std::int64_t>(operations);
}

void Disk::mend() { error_ = SQLITE_OK; }

int Disk::next_outcome() { return --operations_left_ < 0 ? error_ : SQLITE_OK; }

int Disk::open(sqlite3_vfs* system, const char* path, sqlite3_file* handle, int flags,
               int* granted) {
  Disk& disk = of(system);
  const int outcome = disk.real_->xOpen(disk.real_, path, handle, flags, granted);
  if (outcome != SQLITE_OK || path == nullptr) return outcome;
  file_of(handle) = {&disk, path, handle->pMethods};
  sqlite3_io_methods& methods = disk.methods_[handle->pMethods] = *handle->pMethods;
  methods.xWrite = write;
  methods.xTruncate = truncate;
  methods.xSync = sync;
  handle->pMethods = &methods;
  return outcome;
}

int Disk::remove(sqlite3_vfs* system, const char* path, int /*sync_folder*/) {
  Disk& disk = of(system);
  if (disk.has_failed()) return SQLITE_IOERR_DELETE;
  disk.unsynced_.erase(path);
  return disk.real_->xDelete(disk.real_, path, 0);
}

int Disk::write(sqlite3_file* handle, const void* bytes, int count, sqlite3_int64 offset) {
  const auto& [disk, path, real] = file_of(handle);
  if (disk->has_failed()) return disk->error_;
  const int outcome = disk->next_outcome();
  if (outcome != SQLITE_OK)
    count = static_cast<int>(disk->random_.below(static_cast<std::uint64_t>(count)));
  if (count == 0) return outcome;
  // Past the end of the file, this reads zeros.
  std::string before(static_cast<std::size_t>(count), '\0');
  real->xRead(handle, before.data(), count, offset);
  disk->unsynced_[path].push_back({offset, std::move(before)});
  const int written = real->xWrite(handle, bytes, count, offset);
  return outcome != SQLITE_OK ? outcome : written;
}

int Disk::truncate(sqlite3_file* handle, sqlite3_int64 size) {
  const auto& [disk, path, real] = file_of(handle);
  if (disk->next_outcome() != SQLITE_OK) return SQLITE_IOERR_TRUNCATE;
  std::erase_if(disk->unsynced_[path],
                [size](const Unsynced& lost) { return lost.offset >= size; });
  return real->xTruncate(handle, size);
}

int Disk::sync(sqlite3_file* handle, int /*flags*/) {
  const File& file = file_of(handle);
  if (file.disk->next_outcome() != SQLITE_OK) return SQLITE_IOERR_FSYNC;
  file.disk->unsynced_.erase(file.path);
  return SQLITE_OK;
}

void Disk::lose_power() {
  for (auto& [path, writes] : unsynced_) {
    std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
    std::ranges::reverse(writes);
    for (const Unsynced& lost : writes) {
      if (random_.chance(0.6)) continue;
      const std::size_t kept_bytes = random_.chance(0.5) ? 0 : random_.below(lost.before.size());
      file.seekp(lost.offset + static_cast<std::int64_t>(kept_bytes));
      file << std::string_view(lost.before).substr(kept_bytes);
    }
  }
  unsynced_.clear();
}

}  // namespace patina

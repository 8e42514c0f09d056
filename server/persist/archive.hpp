// A save in SQLite. Each commit is one transaction, with a checksum of the whole world that it
// leaves. Use it from one thread at a time.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "proto/storage/ledger_queue.hpp"
#include "proto/storage/saved.hpp"
#include "server/persist/save_files.hpp"
#include "server/persist/schema.hpp"

namespace SQLite {
class Database;
}

namespace patina {

struct ArchiveOptions {
  std::string file_system{};  // The name of an SQLite VFS other than the usual one.
  std::vector<std::string> migrations = save_migrations();
  // Makes sure that the folder is there and is still this server's, before `rewrite`.
  std::function<Result<>()> reclaim_folder = [] { return Result<>(); };
};

class Archive {
 public:
  static constexpr const char* file_name = "world.db";

  // In a folder that the caller has claimed. Without one it is in memory.
  explicit Archive(const std::filesystem::path& folder = {}, ArchiveOptions options = {});
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  ~Archive();

  // Once, before any commit. Nothing if there is no save yet. It writes only to bring a sound save
  // of an older format up to date, and keeps a copy of that.
  Result<std::optional<SavedWorld>> read();
  // All of it or, with an error, none. With `rows`, the changes have none of their own.
  Result<> commit(const WorldChanges& changes, const LedgerQueue& ledger,
                  const RowSource& rows = {});
  // Fails if the next start would not find the last commit, as another program has removed or
  // changed the files. Every commit then fails, until `rewrite` has worked.
  [[nodiscard]] Result<> check_files() const { return files_.check(); }
  // Makes the files anew from the whole world, with the histories that can still be read.
  Result<> rewrite(const WorldChanges& world, const LedgerQueue& ledger, const RowSource& rows);
  Result<History> history(EntityId item);

  // Makes a new data folder of the last commit, and of the small files beside the save. Any thread
  // may call this while another commits.
  [[nodiscard]] Result<> back_up(const std::filesystem::path& folder) const;
  // The same between `read` and the first commit.
  Result<> back_up_at_start(const std::filesystem::path& folder);

  [[nodiscard]] bool lasts() const { return !files_.name().empty(); }
  [[nodiscard]] std::filesystem::path folder() const { return files_.name().parent_path(); }

 private:
  struct Checksums {
    std::uint64_t schema = 0;
    std::uint64_t orphans = 0;
    std::uint64_t of_entities = 0;
  };

  [[nodiscard]] std::unique_ptr<SQLite::Database> connect(const std::string& name, int flags) const;
  [[nodiscard]] std::unique_ptr<SQLite::Database> connect_to_read() const;
  [[nodiscard]] Result<> copy_to(const std::filesystem::path& file) const;
  void migrate(SQLite::Database& database, int from_version) const;
  Result<> bring_up_to_date();
  Result<SavedWorld> read_rows();
  Result<> create(const WorldChanges& world, const LedgerQueue& ledger, const RowSource& rows);
  bool salvage_ledger(SQLite::Database& into) const;
  void keep_replacement() const;
  void write(SQLite::Database& database, const WorldChanges& changes, const LedgerQueue& ledger,
             const RowSource& rows);
  SQLite::Database& writer();

  SaveFiles files_;
  ArchiveOptions options_;
  bool exists_ = false;
  std::unique_ptr<SQLite::Database> writer_;
  // Of the last commit.
  Checksums checksums_;
  std::vector<std::uint64_t> row_checksums_;
};

}  // namespace patina

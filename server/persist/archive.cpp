#include "server/persist/archive.hpp"

#include <array>
#include <cerrno>
#include <deque>
#include <map>
#include <span>

#include <SQLiteCpp/Backup.h>
#include <sodium.h>
#include <spdlog/spdlog.h>
#include <sqlite3.h>

#include "common/text.hpp"
#include "server/persist/data_folder.hpp"
#include "server/persist/ledger_table.hpp"
#include "server/persist/sql.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

constexpr int busy_timeout_ms = 2000;
constexpr int create_flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
constexpr std::uintmax_t max_small_file_bytes = std::uintmax_t{16} * 1024 * 1024;

// SipHash-2-4 with a key of zeros. A save's checksum is the sum of those of its rows.
std::uint64_t checksum_of(std::string_view bytes) {
  constexpr std::array<unsigned char, crypto_shorthash_KEYBYTES> key{};
  std::array<unsigned char, crypto_shorthash_BYTES> digest{};
  crypto_shorthash(digest.data(), reinterpret_cast<const unsigned char*>(bytes.data()),
                   bytes.size(), key.data());
  std::uint64_t number = 0;
  for (std::size_t at = digest.size(); at-- > 0;) number = number << 8U | digest[at];
  return number;
}

fs::path with_suffix(fs::path path, std::string_view suffix) { return path += suffix; }

std::string uri_of(const fs::path& file) {
  std::string uri = "file:";
  for (const char letter : file.string())
    uri += fmt::format("%{:02x}", static_cast<unsigned char>(letter));
  return uri;
}

template <class Action>
auto guarded(const Action& action) -> decltype(action()) {
  try {
    return action();
  } catch (const std::runtime_error& error) {
    return fail("{}", error.what());
  }
}

}  // namespace

Archive::Archive(const fs::path& folder, ArchiveOptions options)
    : files_(folder.empty() ? folder : fs::absolute(folder / file_name)),
      options_(std::move(options)) {}

Archive::~Archive() = default;

std::unique_ptr<SQLite::Database> Archive::connect(const std::string& name, int flags) const {
  return std::make_unique<SQLite::Database>(name, flags | SQLITE_OPEN_NOMUTEX, busy_timeout_ms,
                                            options_.file_system);
}

// Without a log to look into, SQLite need not make one, and so leaves the folder as it is.
std::unique_ptr<SQLite::Database> Archive::connect_to_read() const {
  const bool has_log = fs::exists(files_.path("-wal"));
  return connect(uri_of(files_.name()) + (has_log ? "" : "?immutable=1"),
                 SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
}

SQLite::Database& Archive::writer() {
  if (writer_) return *writer_;
  auto database =
      lasts() ? connect(files_.name(), SQLITE_OPEN_READWRITE) : connect(":memory:", create_flags);
  if (!lasts()) migrate(*database, 0);
  if (lasts() && database->execAndGet("PRAGMA journal_mode = WAL").getString() != "wal")
    throw std::runtime_error("the file system cannot hold a write-ahead log");
  database->exec(
      "PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 67108864;"
      "PRAGMA wal_autocheckpoint = 8000; PRAGMA cache_size = -16384;"
      "PRAGMA secure_delete = OFF; PRAGMA temp_store = MEMORY");
  writer_ = std::move(database);
  if (lasts()) files_.after_use(true);
  return *writer_;
}

void Archive::migrate(SQLite::Database& database, int from_version) const {
  SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
  for (const std::string& step :
       std::span(options_.migrations).subspan(static_cast<std::size_t>(from_version))) {
    database.exec(step);
  }
  database.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                            save_application_id, options_.migrations.size()));
  transaction.commit();
}

Result<> Archive::bring_up_to_date() {
  auto database = connect_to_read();
  const int version = database->execAndGet("PRAGMA user_version").getInt();
  if (database->execAndGet("PRAGMA application_id").getInt() != save_application_id || version < 1)
    return fail("it is damaged, or is not a Patina save");
  if (version > std::ssize(options_.migrations)) {
    return fail("it has format {}, and this server reads up to {}: use a newer server", version,
                options_.migrations.size());
  }
  if (database->execAndGet("PRAGMA quick_check(1)").getString() != "ok")
    return fail("it is damaged: its pages do not fit together");
  if (access(files_.name().c_str(), W_OK) != 0)
    return fail("{}", std::generic_category().message(errno));
  if (version == std::ssize(options_.migrations)) return {};
  database.reset();
  PATINA_TRY(read_rows());
  const fs::path copy = with_suffix(files_.name(), fmt::format(".format-{}", version));
  PATINA_TRY(copy_to(with_suffix(copy, ".new")));
  PATINA_TRY(put_in_place(with_suffix(copy, ".new"), copy));
  files_.reset();
  migrate(writer(), version);
  return {};
}

Result<SavedWorld> Archive::read_rows() {
  const auto database = connect_to_read();
  std::map<std::string, std::string> pieces;
  for (SQLite::Statement rows(*database, "SELECT name, bytes FROM pieces"); rows.executeStep();)
    pieces[rows.getColumn(0).getString()] = rows.getColumn(1).getString();
  SavedWorld world{pieces["heading"], std::move(pieces["legend"]), std::move(pieces["kept"])};
  checksums_ = {checksum_of(world.schema), checksum_of(world.orphans)};
  row_checksums_.clear();
  for (SQLite::Statement rows(*database, "SELECT bytes FROM entities ORDER BY place");
       rows.executeStep();) {
    world.entities.push_back(rows.getColumn(0).getString());
    checksums_.of_entities += row_checksums_.emplace_back(checksum_of(world.entities.back()));
  }
  const std::uint64_t sum =
      checksum_of(world.heading) + checksums_.schema + checksums_.orphans + checksums_.of_entities;
  if (pieces["checksum"] != std::to_string(sum))
    return fail("it is damaged: its rows do not match their checksum");
  return world;
}

Result<std::optional<SavedWorld>> Archive::read() {
  const auto read_if_there = [this]() -> Result<std::optional<SavedWorld>> {
    exists_ = lasts() && fs::exists(files_.name());
    if (exists_) {
      auto world = bring_up_to_date().and_then([this] { return read_rows(); });
      files_.reset();
      return world;
    }
    if (!lasts()) return std::nullopt;
    if (fs::is_symlink(files_.name()))
      return fail("it is a link to {}, which is missing", fs::read_symlink(files_.name()).string());
    if (!fs::exists(files_.path("-wal"))) return std::nullopt;
    return fail("it is missing, though its log {}-wal is there", file_name);
  };
  return guarded(read_if_there).map_error([this](const std::string& why) {
    return fmt::format("cannot open the save {}: {}. Nothing in it was changed.",
                       files_.name().string(), why);
  });
}

void Archive::write(SQLite::Database& database, const WorldChanges& changes,
                    const LedgerQueue& ledger, const RowSource& rows) {
  SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
  Checksums checksums = checksums_;
  std::deque<std::pair<std::uint32_t, std::uint64_t>> fresh;
  // The first also copes with a commit that took effect but was reported as failed. The second is
  // quicker.
  SQLite::Statement add_row(
      database, "INSERT INTO entities VALUES (?1, ?2) ON CONFLICT DO UPDATE SET bytes = ?2");
  SQLite::Statement change_row(database, "UPDATE entities SET bytes = ?2 WHERE place = ?1");
  std::size_t indexes = row_checksums_.size();
  const auto write_row = [&](std::uint32_t index, const std::string& bytes) {
    if (index > indexes) throw std::runtime_error(fmt::format("row {} would be missing", indexes));
    SQLite::Statement& put_row = index < indexes ? change_row : add_row;
    if (index == indexes) ++indexes;
    checksums.of_entities += fresh.emplace_back(index, checksum_of(bytes)).second;
    if (index < row_checksums_.size()) checksums.of_entities -= row_checksums_[index];
    put_row.bind(1, index);
    bind_bytes(put_row, 2, bytes);
    run_and_reset(put_row);
  };
  for (const auto& [index, bytes] : changes.entities) write_row(index, bytes);
  if (rows) rows(write_row);

  SQLite::Statement put_piece(database, "INSERT OR REPLACE INTO pieces VALUES (?, ?)");
  const auto put = [&](const char* name, const std::string& bytes) {
    put_piece.bind(1, name);
    bind_bytes(put_piece, 2, bytes);
    run_and_reset(put_piece);
    return checksum_of(bytes);
  };
  if (changes.schema) checksums.schema = put("legend", *changes.schema);
  if (changes.orphans) checksums.orphans = put("kept", *changes.orphans);
  put("checksum", std::to_string(put("heading", changes.heading) + checksums.schema +
                                 checksums.orphans + checksums.of_entities));
  add_to_ledger(database, ledger);
  transaction.commit();

  checksums_ = checksums;
  row_checksums_.resize(indexes);
  for (const auto& [index, checksum] : fresh) row_checksums_[index] = checksum;
}

// Under another name until it is whole, so that a file of this name is always a world.
Result<> Archive::create(const WorldChanges& world, const LedgerQueue& ledger,
                         const RowSource& rows) {
  const fs::path draft = files_.path(".new");
  fs::remove(draft);
  checksums_ = {};
  row_checksums_.clear();
  {
    const auto database = connect(draft, create_flags);
    database->exec("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF");
    migrate(*database, 0);
    if (exists_ && !salvage_ledger(*database))
      spdlog::warn("the earlier histories of items cannot all be read, and those are lost");
    write(*database, world, ledger, rows);
    // Now, as changing it later would need a journal that only a writer could recover.
    database->exec("PRAGMA journal_mode = WAL");
  }
  PATINA_TRY(sync_to_disk(draft));
  if (exists_ && files_.is_replaced()) keep_replacement();
  writer_.reset();
  // SQLite would apply an earlier log to the new file.
  for (const char* suffix : {"-wal", "-shm"}) fs::remove(files_.path(suffix));
  PATINA_TRY(put_in_place(draft, files_.path()));
  exists_ = true;
  files_.reset();
  return {};
}

// The writer still reads files that have been removed.
bool Archive::salvage_ledger(SQLite::Database& into) const {
  if (writer_) return copy_ledger(*writer_, into);
  return fs::exists(files_.name()) && !files_.is_replaced() &&
         copy_ledger(*connect_to_read(), into);
}

// It may be someone's only copy of another world.
void Archive::keep_replacement() const {
  fs::path copy;
  for (int number = 1; copy.empty() || fs::exists(copy); ++number)
    copy = with_suffix(files_.name(), fmt::format(".replacement-{}", number));
  fs::copy_file(files_.path(), copy);
  if (files_.log_is_replaced()) fs::copy_file(files_.path("-wal"), with_suffix(copy, "-wal"));
  spdlog::warn(
      "the file that had taken the save's place is now {}; to use it, stop the server first",
      printable(copy.string()));
}

Result<> Archive::commit(const WorldChanges& changes, const LedgerQueue& ledger,
                         const RowSource& rows) {
  if (lasts() && !exists_) return guarded([&] { return create(changes, ledger, rows); });
  if (lasts()) files_.before_use();
  PATINA_TRY(files_.check());
  Result<> done = guarded([&]() -> Result<> {
    write(writer(), changes, ledger, rows);
    return {};
  });
  if (!lasts()) return done;
  files_.after_use(writer_ != nullptr);
  if (done || files_.are_lost()) return done;
  // Closing ends a transaction that could not be rolled back, and folds the log into the file,
  // which may make room on a full disk.
  writer_.reset();
  files_.after_use(false);
  return done;
}

Result<> Archive::rewrite(const WorldChanges& world, const LedgerQueue& ledger,
                          const RowSource& rows) {
  return options_.reclaim_folder().and_then(
      [&] { return guarded([&] { return create(world, ledger, rows); }); });
}

Result<History> Archive::history(EntityId item) {
  return guarded([&] { return read_history(writer(), item); });
}

// In one step, and so of one commit.
Result<> Archive::copy_to(const fs::path& file) const {
  fs::remove(file);
  const auto source = connect(files_.name(), SQLITE_OPEN_READONLY);
  const auto copy = connect(file, create_flags);
  if (SQLite::Backup(*copy, *source).executeStep() != SQLITE_DONE) return fail("the save is busy");
  return {};
}

// Reading makes SQLite create a log, which must not be taken for another program's.
Result<> Archive::back_up_at_start(const fs::path& folder) {
  PATINA_TRY(back_up(folder));
  if (!writer_) files_.reset();
  return {};
}

Result<> Archive::back_up(const fs::path& folder) const {
  const fs::path draft = with_suffix(folder, ".unfinished");
  bool has_draft = false;
  Result<> done = guarded([&]() -> Result<> {
    if (files_.are_lost()) return fail("the save's files are gone, and the log says why");
    if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
      return fail("it is already there");
    has_draft = fs::create_directories(draft);
    if (!has_draft) return fail("{} is in the way", draft.string());
    for (const fs::directory_entry& entry : fs::directory_iterator(this->folder())) {
      const fs::path name = entry.path().filename();
      if (entry.is_regular_file() && !name.string().starts_with(file_name) &&
          entry.file_size() <= max_small_file_bytes && !files_.includes(entry.path())) {
        fs::copy_file(entry.path(), draft / name);
      }
    }
    PATINA_TRY(copy_to(draft / file_name));
    return put_in_place(draft, folder);
  });
  if (done) return {};
  std::error_code ignored;
  if (has_draft) fs::remove_all(draft, ignored);
  return fail("cannot back up to {}: {}", folder.string(), done.error());
}

}  // namespace patina

// Items' histories in a save: a row for each item that exists, and for the last that have gone.
#pragma once

#include "proto/storage/ledger_queue.hpp"

namespace SQLite {
class Database;
}

namespace patina {

inline constexpr std::int64_t max_gone_items = 100'000;

// These throw as SQLiteCpp does.
void add_to_ledger(SQLite::Database& database, const LedgerQueue& entries);
Result<History> read_history(SQLite::Database& database, EntityId item);
// Into an empty table. False if `from` is damaged, and only some were copied.
bool copy_ledger(SQLite::Database& from, SQLite::Database& to);

}  // namespace patina

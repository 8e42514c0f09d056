#include "server/persist/ledger_table.hpp"

#include <optional>

#include "server/persist/sql.hpp"

namespace patina {
namespace {

constexpr const char* select_sql = "SELECT bytes FROM ledger WHERE item = ?";

Result<History> find(SQLite::Statement& select, EntityId item) {
  select.bind(1, static_cast<std::int64_t>(item));
  const auto bytes =
      select.executeStep() ? std::optional(select.getColumn(0).getString()) : std::nullopt;
  select.reset();
  if (!bytes) return fail("the ledger has nothing on {}", raw(item));
  return decode_history(*bytes);
}

}  // namespace

void add_to_ledger(SQLite::Database& database, const LedgerQueue& entries) {
  if (entries.empty()) return;
  SQLite::Statement select(database, select_sql);
  SQLite::Statement replace(
      database,
      "INSERT INTO ledger VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET ended = ?2, bytes = ?3");
  std::int64_t ended =
      database.execAndGet("SELECT max(ended) FROM ledger WHERE ended IS NOT NULL").getInt64();
  EntityId item{};
  History history;
  const auto write_history = [&] {
    // As when a veto undoes what a pad has just made.
    if (history.lines.empty() || history.lines.front().action == LedgerAction::gone) return;
    const std::string bytes = encode(history);
    replace.bind(1, static_cast<std::int64_t>(item));
    const LedgerAction last = history.lines.back().action;
    last == LedgerAction::gone || last == LedgerAction::left ? replace.bind(2, ++ended)
                                                             : replace.bind(2);
    bind_bytes(replace, 3, bytes);
    run_and_reset(replace);
  };
  entries.each_by_item([&](const LedgerEntry& entry) {
    if (entry.item != item) {
      write_history();
      item = entry.item;
      history = !entry.type.empty() ? History{entry.type, {}, entry.left_out}
                                    : find(select, item).value_or(History());
    }
    history.add(entry.line);
  });
  write_history();

  SQLite::Statement prune(database, "DELETE FROM ledger WHERE ended <= ?");
  prune.bind(1, ended - max_gone_items);
  prune.exec();
}

bool copy_ledger(SQLite::Database& from, SQLite::Database& to) {
  SQLite::Transaction transaction(to);
  SQLite::Statement insert(to, "INSERT OR IGNORE INTO ledger VALUES (?, ?, ?)");
  std::optional<SQLite::Statement> rows;
  // Only a failure to write is thrown on.
  const auto has_next = [&]() -> std::optional<bool> {
    try {
      if (!rows) rows.emplace(from, "SELECT item, ended, bytes FROM ledger");
      return rows->executeStep();
    } catch (const SQLite::Exception&) {
      return std::nullopt;
    }
  };
  auto more = has_next();
  for (; more.value_or(false); more = has_next()) {
    const std::string bytes = rows->getColumn(2).getString();
    insert.bind(1, rows->getColumn(0).getInt64());
    rows->isColumnNull(1) ? insert.bind(2) : insert.bind(2, rows->getColumn(1).getInt64());
    bind_bytes(insert, 3, bytes);
    run_and_reset(insert);
  }
  transaction.commit();
  return more.has_value();
}

Result<History> read_history(SQLite::Database& database, EntityId item) {
  SQLite::Statement select(database, select_sql);
  return find(select, item);
}

}  // namespace patina

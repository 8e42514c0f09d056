// The SQL database that a cluster's worlds share. The fault simulator has SQLite in its place, so
// statements keep to what both understand.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace patina {

// The transaction in hand has been rolled back or, if it was being committed, may have been.
struct DatabaseError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// No column holds NULL.
struct SqlRow {
  std::vector<std::variant<std::int64_t, std::string>> cells;

  [[nodiscard]] std::int64_t number(std::size_t column) const {
    return std::get<std::int64_t>(cells.at(column));
  }
  [[nodiscard]] const std::string& text(std::size_t column) const {
    return std::get<std::string>(cells.at(column));
  }
};

using SqlRows = std::vector<SqlRow>;
using SqlParameters = std::initializer_list<std::variant<std::int64_t, std::string_view>>;

// One connection, for one thread at a time. Every call may throw a DatabaseError.
class Database {
 public:
  enum class Isolation : std::uint8_t { read_committed, snapshot };
  // Each is held until the transaction ends.
  enum class Lock : std::uint8_t { schema, names };

  Database() = default;
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  virtual ~Database() = default;

  // Connects first, if it has to. Gives the database's clock, in milliseconds.
  virtual std::int64_t begin(Isolation isolation) = 0;
  // Its parameters are $1, $2 and so on.
  virtual SqlRows run(const char* statement, SqlParameters parameters) = 0;
  virtual void lock(Lock lock) = 0;
  // It is durable once this returns.
  virtual void commit() = 0;
  // Also rolls back. It throws nothing.
  virtual void disconnect() = 0;

  // Of this connection.
  [[nodiscard]] virtual std::int64_t session() const = 0;
  // How often it has connected. A database that is restarted may give out a session's number again.
  [[nodiscard]] virtual std::int64_t connections() const = 0;
  virtual bool is_connected(std::int64_t session) = 0;
};

}  // namespace patina

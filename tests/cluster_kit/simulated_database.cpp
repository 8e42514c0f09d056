#include "tests/cluster_kit/simulated_database.hpp"

#include <utility>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>

namespace patina {

class SimulatedDatabase::Session final : public Database {
 public:
  Session(SimulatedDatabase& shared, Line& line) : shared_(shared), line_(line) {}
  ~Session() override { close(); }

  std::int64_t begin(Isolation /*isolation*/) override {
    if (id_ == 0) shared_.sessions_.insert(id_ = ++shared_.last_session_);
    run("BEGIN", {});
    in_transaction_ = true;
    return shared_.now / std::chrono::milliseconds{1};
  }

  SqlRows run(const char* statement, SqlParameters parameters) override {
    check_line();
    if (shared_.allows && !shared_.allows(statement)) return {};
    return shared_.run(statement, parameters);
  }

  void lock(Lock /*lock*/) override {}

  void commit() override {
    run("COMMIT", {});
    in_transaction_ = false;
    check_line();
  }

  void disconnect() override { close(); }

  [[nodiscard]] std::int64_t session() const override { return id_; }
  [[nodiscard]] std::int64_t connections() const override { return id_; }
  bool is_connected(std::int64_t session) override { return shared_.sessions_.contains(session); }

 private:
  void close() {
    if (std::exchange(in_transaction_, false)) shared_.sqlite_->tryExec("ROLLBACK");
    shared_.sessions_.erase(std::exchange(id_, 0));
  }

  void check_line() {
    const bool breaks = line_.breaks_after && (*line_.breaks_after)-- == 0;
    if (breaks) line_.breaks_after.reset();
    if (!breaks && !line_.is_cut && !shared_.is_down) return;
    close();
    throw DatabaseError("the connection is lost");
  }

  SimulatedDatabase& shared_;
  Line& line_;
  std::int64_t id_ = 0;
  bool in_transaction_ = false;
};

SimulatedDatabase::SimulatedDatabase()
    : sqlite_(std::make_unique<SQLite::Database>(":memory:", SQLite::OPEN_READWRITE)) {}

SimulatedDatabase::~SimulatedDatabase() = default;

std::unique_ptr<Database> SimulatedDatabase::connect(Line& line) {
  return std::make_unique<Session>(*this, line);
}

SqlRows SimulatedDatabase::run(const char* statement, SqlParameters parameters) {
  auto found = prepared_.find(statement);
  if (found == prepared_.end())
    found = prepared_.emplace(statement, std::make_unique<SQLite::Statement>(*sqlite_, statement))
                .first;
  SQLite::Statement& prepared = *found->second;
  int number = 0;
  for (const auto& parameter : parameters) {
    const std::string name = fmt::format("${}", ++number);
    if (const auto* text = std::get_if<std::string_view>(&parameter)) {
      prepared.bind(name, std::string(*text));
    } else {
      prepared.bind(name, std::get<std::int64_t>(parameter));
    }
  }
  SqlRows rows;
  try {
    while (prepared.executeStep()) {
      SqlRow& row = rows.emplace_back();
      for (int column = 0; column < prepared.getColumnCount(); ++column) {
        const SQLite::Column cell = prepared.getColumn(column);
        cell.isInteger() ? row.cells.emplace_back(cell.getInt64())
                         : row.cells.emplace_back(cell.getString());
      }
    }
  } catch (const SQLite::Exception& error) {
    prepared.tryReset();
    throw DatabaseError(error.what());
  }
  prepared.reset();
  return rows;
}

}  // namespace patina

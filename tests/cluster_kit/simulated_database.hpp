// SQLite in memory in the place of PostgreSQL, with a clock that the test moves. It runs the real
// statements, one transaction at a time, and fails when it is told to.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "common/tick.hpp"
#include "server/cluster/database.hpp"

namespace SQLite {
class Database;
class Statement;
}  // namespace SQLite

namespace patina {

class SimulatedDatabase {
 public:
  // One server's way to it.
  struct Line {
    bool is_cut = false;
    // It breaks after so many more calls. If the last was a commit, that has worked.
    std::optional<std::uint64_t> breaks_after{};
  };

  SimulatedDatabase();
  ~SimulatedDatabase();

  // `line` outlives the connection, and so does this.
  std::unique_ptr<Database> connect(Line& line);
  // Outside any transaction.
  SqlRows run(const char* statement, SqlParameters parameters = {});

  Time now = std::chrono::hours{24 * 365};
  bool is_down = false;
  // For planted bugs: it is shown each statement, and one that it refuses does nothing.
  std::function<bool(std::string_view statement)> allows;

 private:
  class Session;

  std::unique_ptr<SQLite::Database> sqlite_;
  std::map<std::string, std::unique_ptr<SQLite::Statement>, std::less<>> prepared_;
  std::set<std::int64_t> sessions_;
  std::int64_t last_session_ = 0;
};

}  // namespace patina

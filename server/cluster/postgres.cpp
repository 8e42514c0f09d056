#include "server/cluster/postgres.hpp"

#include <array>
#include <utility>

#include <libpq-fe.h>
#include <poll.h>

#include "common/steady_now.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

constexpr Time answer_limit = std::chrono::seconds{5};
constexpr Oid bigint_type = 20;
constexpr Oid integer_type = 23;

// A server that is paused in a transaction must not hold its locks, and a commit must be on the
// disk whatever the database's own default is.
constexpr const char* session_settings =
    "SELECT set_config('idle_in_transaction_session_timeout', '3s', false),"
    " set_config('statement_timeout', '4s', false),"
    " set_config('client_min_messages', 'error', false),"
    " set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'),"
    " false)";

template <auto release>
struct Releaser {
  void operator()(auto* owned) const { release(owned); }
};

using PgResult = std::unique_ptr<PGresult, Releaser<PQclear>>;

// In binary, a number has its highest byte first.
SqlRow row_of(const PGresult* result, int row) {
  SqlRow read;
  for (int column = 0; column < PQnfields(result); ++column) {
    std::string bytes(PQgetvalue(result, row, column),
                      static_cast<std::size_t>(PQgetlength(result, row, column)));
    if (const Oid type = PQftype(result, column); type != bigint_type && type != integer_type) {
      read.cells.emplace_back(std::move(bytes));
      continue;
    }
    std::uint64_t number = 0;
    for (const char byte : bytes) number = number << 8U | static_cast<unsigned char>(byte);
    read.cells.emplace_back(static_cast<std::int64_t>(number));
  }
  return read;
}

class Postgres final : public Database {
 public:
  explicit Postgres(std::string url) : url_(std::move(url)) {}

  std::int64_t begin(Isolation isolation) override {
    if (!connection_) connect();
    run(isolation == Isolation::snapshot ? "BEGIN ISOLATION LEVEL REPEATABLE READ"
                                         : "BEGIN ISOLATION LEVEL READ COMMITTED",
        {});
    return run("SELECT (extract(epoch FROM now()) * 1000)::bigint", {}).at(0).number(0);
  }

  SqlRows run(const char* statement, SqlParameters parameters) override {
    if (!connection_) throw DatabaseError("there is no connection");
    send(statement, parameters);
    const Time deadline = steady_now() + answer_limit;
    SqlRows rows;
    while (const PgResult result = next_result(deadline)) {
      const ExecStatusType status = PQresultStatus(result.get());
      if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) give_up();
      for (int row = 0; row < PQntuples(result.get()); ++row)
        rows.push_back(row_of(result.get(), row));
    }
    return rows;
  }

  void lock(Lock lock) override {
    constexpr std::int64_t first_lock = 0x50746E6100;  // "Ptna"
    run("SELECT pg_advisory_xact_lock($1)", {first_lock + static_cast<std::int64_t>(lock)});
  }
  void commit() override { run("COMMIT", {}); }
  void disconnect() override { connection_.reset(); }

  [[nodiscard]] std::int64_t session() const override { return session_; }
  [[nodiscard]] std::int64_t connections() const override { return connections_; }
  bool is_connected(std::int64_t session) override {
    return !run("SELECT 1 FROM pg_stat_activity WHERE pid = $1", {session}).empty();
  }

 private:
  // What the URL says takes the place of the first two.
  void connect() {
    const std::array keys{"connect_timeout", "application_name", "dbname",
                          static_cast<const char*>(nullptr)};
    const std::array values{"3", "patina-server", url_.c_str(), static_cast<const char*>(nullptr)};
    connection_.reset(PQconnectdbParams(keys.data(), values.data(), 1));
    if (PQstatus(connection_.get()) != CONNECTION_OK) give_up();
    PQsetnonblocking(connection_.get(), 1);
    ++connections_;
    PQsetNoticeProcessor(connection_.get(), [](void*, const char*) {}, nullptr);
    run(session_settings, {});
    session_ = run("SELECT pg_backend_pid()", {}).at(0).number(0);
  }

  // Numbers go as text, and all else as it is.
  void send(const char* statement, SqlParameters parameters) {
    std::vector<std::string> digits(parameters.size());
    std::vector<Oid> types;
    std::vector<const char*> values;
    std::vector<int> lengths;
    std::vector<int> formats;
    for (const auto& parameter : parameters) {
      const auto* number = std::get_if<std::int64_t>(&parameter);
      const std::string_view bytes = number != nullptr
                                         ? digits[values.size()] = std::to_string(*number)
                                         : std::get<std::string_view>(parameter);
      types.push_back(number != nullptr ? bigint_type : 0);
      values.push_back(bytes.empty() ? "" : bytes.data());
      lengths.push_back(static_cast<int>(bytes.size()));
      formats.push_back(number != nullptr ? 0 : 1);
    }
    if (PQsendQueryParams(connection_.get(), statement, static_cast<int>(values.size()),
                          types.data(), values.data(), lengths.data(), formats.data(), 1) == 0) {
      give_up();
    }
  }

  // libpq's own calls would wait for ever on a database that has been paused or cut off.
  PgResult next_result(Time deadline) {
    PGconn* connection = connection_.get();
    while (PQisBusy(connection) != 0) {
      const int unsent = PQflush(connection);
      if (unsent < 0) give_up();
      const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - steady_now());
      if (left.count() <= 0) give_up(fmt::format("no answer in {} s", to_seconds(answer_limit)));
      pollfd socket{PQsocket(connection),
                    static_cast<short>(unsent > 0 ? POLLIN | POLLOUT : POLLIN), 0};
      poll(&socket, 1, static_cast<int>(left.count()));
      if (PQconsumeInput(connection) == 0) give_up();
    }
    return PgResult(PQgetResult(connection));
  }

  [[noreturn]] void give_up() {
    const std::string_view message = PQerrorMessage(connection_.get());
    give_up(printable(message.substr(0, message.find('\n'))));
  }
  [[noreturn]] void give_up(const std::string& why) {
    disconnect();
    throw DatabaseError(why);
  }

  std::string url_;
  std::unique_ptr<PGconn, Releaser<PQfinish>> connection_;
  std::int64_t session_ = 0;
  std::int64_t connections_ = 0;
};

}  // namespace

Result<> check_postgres_url(std::string_view url) {
  const std::unique_ptr<PQconninfoOption, Releaser<PQconninfoFree>> options(
      PQconninfoParse(std::string(url).c_str(), nullptr));
  bool is_sound = options != nullptr;
  // In a mistyped URL, a part of the password may be taken for what errors do repeat.
  for (const PQconninfoOption* option = options.get(); is_sound && option->keyword != nullptr;
       ++option) {
    const std::string_view key = option->keyword;
    const std::string_view value = option->val != nullptr ? option->val : "";
    is_sound = key == "port" ? value.find_first_not_of("0123456789,") == std::string_view::npos
                             : key == "password" || key == "user" ||
                                   value.find('@') == std::string_view::npos;
  }
  if (is_sound) return {};
  return fail(
      "must be like postgresql://USER:PASSWORD@HOST/DATABASE, with %40 for an '@', %2F for a '/' "
      "and %25 for a '%' in the password");
}

std::unique_ptr<Database> open_postgres(std::string url) {
  return std::make_unique<Postgres>(std::move(url));
}

}  // namespace patina

#include "server/cluster/commands.hpp"

#include <fmt/ranges.h>

#include "common/steady_now.hpp"
#include "common/text.hpp"
#include "server/cluster/audit.hpp"
#include "server/cluster/jobs.hpp"
#include "server/game/names/unicode.hpp"
#include "server/sim/console/console.hpp"

namespace patina {
namespace {

constexpr std::size_t max_faults_listed = 20;
constexpr Time census_limit = std::chrono::seconds{10};

Answer answer_of(const Result<Result<Json>>& outcome) {
  if (outcome) return to_answer(*outcome);
  return to_answer(fail("the cluster's database has failed: {}", outcome.error()));
}

PendingAnswer ask_database(WorkerThread& worker, Database& database,
                           std::function<Result<Json>()> job) {
  auto future = std::make_shared<std::future<Result<Result<Json>>>>(
      post_job(worker, database, std::move(job)));
  return [&worker, future](bool wait) -> std::optional<Answer> {
    if (wait) worker.catch_up();
    return is_ready(*future) ? std::optional(answer_of(future->get())) : std::nullopt;
  };
}

// An exact name or key wins over those that only look alike.
Result<Json> find_character(Database& database, const std::string& wanted) {
  const auto [skeleton, other] = skeletons(wanted);
  const bool is_key = wanted.find_first_not_of("0123456789abcdef") == std::string::npos;
  database.begin(Database::Isolation::snapshot);
  const SqlRows rows = database.run(
      "SELECT c.name, c.identity, c.world, c.home, coalesce(j.destination, '') "
      "FROM patina_characters c LEFT JOIN patina_journeys j ON j.identity = c.identity AND "
      "j.arrival = 0 "
      "WHERE c.identity = $1 OR c.skeleton IN ($2, $3) OR c.other_skeleton IN ($2, $3) "
      "ORDER BY c.name = $4 DESC, c.identity LIMIT 1",
      {is_key ? wanted : "", skeleton, other, wanted});
  database.commit();
  if (rows.empty()) return fail("no world has a character named '{}'", printable(wanted));
  const SqlRow& row = rows.front();
  const bool is_travelling = row.text(2).empty();
  return Json{{"name", row.text(0)},
              {"key", row.text(1)},
              {"world", is_travelling ? Json() : Json(row.text(2))},
              {"bound_for", is_travelling ? Json(row.text(4)) : Json()},
              {"home", row.text(3)}};
}

Result<Json> list_worlds(Database& database) {
  const std::int64_t now = database.begin(Database::Isolation::snapshot);
  const SqlRows rows = database.run(
      "SELECT name, address, lease_until, players, departures, arrivals FROM patina_worlds ORDER "
      "BY name",
      {});
  const SqlRows travelling =
      database.run("SELECT count(*) FROM patina_journeys WHERE arrival = 0", {});
  database.commit();
  Json worlds = Json::array();
  for (const SqlRow& row : rows) {
    worlds.push_back({{"name", row.text(0)},
                      {"address", row.text(1)},
                      {"running", row.number(2) >= now},
                      {"players", row.number(3)},
                      {"departures", row.number(4)},
                      {"arrivals", row.number(5)}});
  }
  return Json{{"worlds", worlds}, {"travelling", travelling.at(0).number(0)}};
}

Result<Json> verdict_of(ClusterAudit audit) {
  for (const std::string& world : audit.silent)
    audit.faults.push_back(fmt::format("{} has not answered", world));
  const std::size_t count = audit.faults.size();
  audit.faults.resize(std::min(count, max_faults_listed));
  if (count > 0) return fail("{} broken: {}", count, fmt::join(audit.faults, "; "));
  return Json{{"worlds", audit.worlds},
              {"identities", audit.identities},
              {"travelling", audit.travelling},
              {"totals", audit.totals}};
}

// The ticks must go on meanwhile, as this world answers like any other.
class RunningAudit {
 public:
  RunningAudit(WorkerThread& worker, Database& database) : worker_(worker), database_(database) {}

  std::optional<Answer> poll(bool wait) {
    if (wait) return to_answer(fail("an audit of the cluster needs a server that is running"));
    if (is_ready(step_)) {
      const auto outcome = step_.get();
      if (!outcome) return answer_of(tl::unexpected(outcome.error()));
      if (*outcome) return to_answer(**outcome);
    }
    if (step_.valid()) return std::nullopt;
    step_ = post_job(
        worker_, database_,
        [&database = database_, audit = audit_, is_late = steady_now() > deadline_]() -> Step {
          if (*audit == 0) *audit = begin_audit(database);
          if (!is_late && !have_all_answered(database, *audit)) return std::nullopt;
          return verdict_of(finish_audit(database, *audit));
        });
    return std::nullopt;
  }

 private:
  using Step = std::optional<Result<Json>>;

  WorkerThread& worker_;
  Database& database_;
  std::shared_ptr<std::int64_t> audit_ = std::make_shared<std::int64_t>(0);
  Time deadline_ = steady_now() + census_limit;
  std::future<Result<Step>> step_;
};

Result<PendingAnswer> where_command(WorkerThread& worker, Database& database, Words& words) {
  const auto name = words.word("NAME");
  PATINA_TRY(name);
  PATINA_TRY(words.finish());
  if (!is_utf8(name->text)) return fail("NAME is not UTF-8");
  return ask_database(worker, database,
                      std::bind_front(find_character, std::ref(database), name->text));
}

Result<PendingAnswer> cluster_command(WorkerThread& worker, Database& database, Words& words) {
  const bool audits = words.next_is("audit");
  if (audits) std::ignore = words.keyword("audit");
  PATINA_TRY(words.finish());
  if (!audits)
    return ask_database(worker, database, std::bind_front(list_worlds, std::ref(database)));
  return std::bind_front(&RunningAudit::poll, std::make_shared<RunningAudit>(worker, database));
}

}  // namespace

ClusterCommands::ClusterCommands(Console& console, WorkerThread& worker, Database& database)
    : console_(console) {
  console.add_slow("where NAME", "tells which world has a character",
                   std::bind_front(where_command, std::ref(worker), std::ref(database)));
  console.add_slow("cluster [audit]", "lists the cluster's worlds, or audits them all together",
                   std::bind_front(cluster_command, std::ref(worker), std::ref(database)));
}

ClusterCommands::~ClusterCommands() {
  for (const char* command : {"where", "cluster"}) console_.remove(command);
}

}  // namespace patina

#include "server/cluster/schema.hpp"

namespace patina {
namespace {

// Each takes the tables from one version to the next. Never change one that has been released: add
// another. Times are milliseconds on the database's clock, and what players type is BYTEA, so that
// no encoding refuses it.
std::vector<std::vector<const char*>> cluster_migrations() {
  return {{
      "CREATE TABLE patina_counters (name TEXT PRIMARY KEY, value BIGINT NOT NULL)",
      "INSERT INTO patina_counters VALUES ('bans', 0), ('audits', 0), ('transient worlds', 0)",
      "CREATE TABLE patina_destinations (name TEXT PRIMARY KEY, is_transient BIGINT NOT NULL)",
      // Whoever starts a world raises its epoch, which fences any server that had it before.
      R"(CREATE TABLE patina_worlds (
           name TEXT PRIMARY KEY, is_transient BIGINT NOT NULL, id BIGINT NOT NULL,
           epoch BIGINT NOT NULL DEFAULT 0, session BIGINT NOT NULL DEFAULT 0,
           lease_until BIGINT NOT NULL DEFAULT 0, address BYTEA NOT NULL DEFAULT '',
           web_address BYTEA NOT NULL DEFAULT '', server_key TEXT NOT NULL DEFAULT '',
           players BIGINT NOT NULL DEFAULT 0, departures BIGINT NOT NULL, arrivals BIGINT NOT NULL,
           saved_arrivals BIGINT NOT NULL DEFAULT 0))",
      // `world` is empty from a departure until a world claims that journey.
      R"(CREATE TABLE patina_characters (
           identity TEXT PRIMARY KEY, name BYTEA NOT NULL, skeleton BYTEA NOT NULL,
           other_skeleton BYTEA NOT NULL, world TEXT NOT NULL, home TEXT NOT NULL,
           arrival BIGINT NOT NULL DEFAULT 0))",
      "CREATE INDEX patina_characters_by_skeleton ON patina_characters (skeleton)",
      "CREATE INDEX patina_characters_by_other_skeleton ON patina_characters (other_skeleton)",
      "CREATE INDEX patina_characters_by_world ON patina_characters (world)",
      R"(CREATE TABLE patina_journeys (
           source TEXT NOT NULL, departure BIGINT NOT NULL, party BIGINT NOT NULL,
           after_arrival BIGINT NOT NULL, destination TEXT NOT NULL, arrival BIGINT NOT NULL,
           identity TEXT NOT NULL, name BYTEA NOT NULL, refusal BYTEA NOT NULL,
           packed BYTEA NOT NULL, histories BYTEA NOT NULL, home TEXT NOT NULL,
           changed_at BIGINT NOT NULL, PRIMARY KEY (source, departure)))",
      "CREATE INDEX patina_journeys_by_arrival ON patina_journeys (destination, arrival)",
      "CREATE INDEX patina_journeys_by_age ON patina_journeys (changed_at)",
      "CREATE INDEX patina_unclaimed ON patina_journeys (identity) WHERE arrival = 0",
      // A transient world's last checkpoint: all its characters, and not the guests of `prune`.
      R"(CREATE TABLE patina_guests (
           world TEXT NOT NULL, identity TEXT NOT NULL, name BYTEA NOT NULL, packed BYTEA NOT NULL,
           histories BYTEA NOT NULL, PRIMARY KEY (world, identity)))",
      // A lifted ban stays, so that no world's older list brings it back.
      R"(CREATE TABLE patina_bans (
           identity TEXT PRIMARY KEY, reason BYTEA NOT NULL, is_lifted BIGINT NOT NULL,
           version BIGINT NOT NULL))",
      "CREATE INDEX patina_bans_by_version ON patina_bans (version)",
      R"(CREATE TABLE patina_censuses (
           world TEXT PRIMARY KEY, audit BIGINT NOT NULL, census BYTEA NOT NULL))",
  }};
}

}  // namespace

std::int64_t next_number(Database& database, std::string_view counter) {
  return database
      .run("UPDATE patina_counters SET value = value + 1 WHERE name = $1 RETURNING value",
           {counter})
      .at(0)
      .number(0);
}

Result<> migrate_cluster_schema(Database& database) {
  const auto migrations = cluster_migrations();
  database.begin(Database::Isolation::read_committed);
  database.lock(Database::Lock::schema);
  database.run("CREATE TABLE IF NOT EXISTS patina_schema (version BIGINT PRIMARY KEY)", {});
  const std::int64_t found =
      database.run("SELECT coalesce(max(version), 0) FROM patina_schema", {}).at(0).number(0);
  for (std::int64_t version = found; version < std::ssize(migrations); ++version) {
    for (const char* statement : migrations[static_cast<std::size_t>(version)])
      database.run(statement, {});
    database.run("INSERT INTO patina_schema VALUES ($1)", {version + 1});
  }
  database.commit();
  if (found <= std::ssize(migrations)) return {};
  return fail("the cluster's tables are of version {}, and this server knows only {}: upgrade it",
              found, migrations.size());
}

}  // namespace patina

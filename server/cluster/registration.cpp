#include "server/cluster/registration.hpp"

#include "server/cluster/journal.hpp"
#include "server/cluster/schema.hpp"

namespace patina {
namespace {

constexpr std::int64_t sweep_period_ms = 1000;
constexpr std::int64_t day_ms = 86'400'000;

void change_bans(Database& database, std::span<const BanChange> changes) {
  if (changes.empty()) return;
  const std::int64_t version = next_number(database, "bans");
  for (const auto& [identity, reason, yields] : changes) {
    database.run(
        "INSERT INTO patina_bans VALUES ($1, $2, $3, $4) ON CONFLICT (identity) DO UPDATE "
        "SET reason = $2, is_lifted = $3, version = $4 WHERE $5 = 0",
        {identity, reason.value_or(""), reason ? 0 : 1, version, yields ? 1 : 0});
  }
}

Overview read_overview(Database& database, std::int64_t bans_seen, std::int64_t now) {
  Overview overview{directory::destinations(database, now), directory::web_addresses(database)};
  overview.bans_version = bans_seen;
  for (const SqlRow& ban : database.run(
           "SELECT identity, reason, is_lifted, version FROM patina_bans WHERE version > $1",
           {bans_seen})) {
    overview.bans.push_back(
        {ban.text(0), ban.number(2) == 0 ? std::optional(ban.text(1)) : std::nullopt});
    overview.bans_version = std::max(overview.bans_version, ban.number(3));
  }
  overview.audit =
      database.run("SELECT value FROM patina_counters WHERE name = 'audits'", {}).at(0).number(0);
  return overview;
}

// One that the journal no longer has cannot be compared.
bool agrees(const std::vector<Journey>& first, std::int64_t Journey::* number,
            JourneyCursor cursor) {
  return first.empty() || first.front().*number != cursor.number ||
         first.front().tag() == cursor.tag;
}

}  // namespace

Registration::Registration(std::unique_ptr<Database> database, ClusterOptions options,
                           std::string server_key)
    : database_(std::move(database)),
      options_(std::move(options)),
      server_key_(std::move(server_key)) {}

Redirect Registration::own_address() const {
  return {options_.world, options_.address, options_.web_address, server_key_};
}

Result<> Registration::add_world(const Membership& saved) {
  const std::int64_t is_transient = options_.is_transient ? 1 : 0;
  database_->run("INSERT INTO patina_destinations VALUES ($1, $2) ON CONFLICT DO NOTHING",
                 {options_.world, is_transient});
  if (database_
          ->run("SELECT 1 FROM patina_destinations WHERE name = $1 AND is_transient = $2",
                {options_.world, is_transient})
          .empty()) {
    return fail("{} is {} in this cluster: give another --world", options_.world,
                options_.is_transient ? "a lasting world" : "a kind of transient world");
  }
  world_ = {options_.world, options_.is_transient, saved.enrolment.id};
  if (options_.is_transient)
    world_.world += fmt::format(".{}", next_number(*database_, "transient worlds"));
  database_->run(
      "INSERT INTO patina_worlds (name, is_transient, id, departures, arrivals) "
      "VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
      {world_.world, is_transient, world_.id, saved.posted.number, saved.arrived.number});
  return {};
}

Result<> Registration::check_save(const Counts& counts, JourneyCursor posted,
                                  JourneyCursor arrived) {
  const std::string& name = world_.world;
  if (counts.departures >= posted.number && counts.arrivals >= arrived.number &&
      (posted.number == 0 ||
       agrees(journal::departures_after(*database_, name, posted.number - 1, 1),
              &Journey::departure, posted)) &&
      (arrived.number == 0 ||
       agrees(journal::arrivals_after(*database_, name, arrived.number - 1, 1), &Journey::arrival,
              arrived))) {
    return {};
  }
  return fail(
      "the save of {} has journeys that the cluster's database lacks. Either another copy of this "
      "world has been played since, or the database is from a backup: see docs/cluster.md",
      name);
}

Result<Registration::Counts> Registration::take_over(const Membership& saved) {
  PATINA_TRY(migrate_cluster_schema(*database_));
  const std::int64_t now = database_->begin(Database::Isolation::read_committed);
  PATINA_TRY(add_world(saved));
  const SqlRow row = database_
                         ->run(
                             "UPDATE patina_worlds SET epoch = epoch + 1 WHERE name = $1 "
                             "RETURNING id, epoch, session, lease_until, departures, arrivals",
                             {world_.world})
                         .at(0);
  if (row.number(0) != world_.id) {
    return fail(
        "the cluster has another world named {}: give its folder with --data, or another --world",
        world_.world);
  }
  if (row.number(3) >= now && row.number(2) != database_->session() &&
      database_->is_connected(row.number(2)))
    throw DatabaseError(fmt::format("another server is running {}", world_.world));

  const Counts counts{row.number(4), row.number(5)};
  PATINA_TRY(check_save(counts, saved.posted, saved.arrived));
  for (const Journey& journey : saved.outbox) {
    if (journey.departure <= counts.departures)
      PATINA_TRY(check_save(counts, {journey.departure, journey.tag()}, {}));
  }
  const std::int64_t departed = saved.posted.number + std::ssize(saved.outbox);
  const SqlRow kept =
      database_
          ->run(
              "SELECT (SELECT count(*) FROM patina_journeys WHERE source = $1 AND departure > $2), "
              "(SELECT count(*) FROM patina_journeys WHERE destination = $1 AND arrival > $3)",
              {world_.world, departed, saved.arrived.number})
          .at(0);
  if (departed + kept.number(0) < counts.departures ||
      saved.arrived.number + kept.number(1) < counts.arrivals) {
    return fail(
        "the save of {} is older than the cluster's journal, so what has left it since is "
        "unknown: restore a newer backup",
        world_.world);
  }
  database_->run(
      "UPDATE patina_worlds SET session = $1, lease_until = $2, address = $3, web_address = $4, "
      "server_key = $5 WHERE name = $6",
      {database_->session(), now + lease_ms(), options_.address, options_.web_address, server_key_,
       world_.world});
  database_->commit();
  epoch_ = row.number(1);
  return counts;
}

Result<> Registration::hand_over(const Handover& handover, Counts& counts, std::int64_t now) {
  for (const Journey& journey : handover.departures) {
    if (journey.departure <= counts.departures) continue;
    if (journey.departure != ++counts.departures)
      return fail("the cluster's database lacks departure {}", counts.departures);
    journal::post(*database_, journey, now);
  }
  if (!handover.checkpoint) return {};
  journal::keep_checkpoint(*database_, world_.world, *handover.checkpoint);
  database_->run("UPDATE patina_worlds SET saved_arrivals = $1 WHERE name = $2",
                 {handover.arrived, world_.world});
  return {};
}

Result<SyncReply> Registration::exchange(const SyncRequest& request, std::int64_t now) {
  Database& database = *database_;
  const SqlRows own = database.run(
      "UPDATE patina_worlds SET lease_until = $1, session = $2, players = $3 "
      "WHERE name = $4 AND epoch = $5 RETURNING departures, arrivals",
      {now + lease_ms(), database.session(), static_cast<std::int64_t>(request.player_count),
       world_.world, epoch_});
  if (own.empty()) {
    return fail(
        "{} {}", world_.world,
        world_.is_transient
            ? "was silent past its lease, and its guests have gone home"
            : "has been taken over by another server, or the cluster's database was replaced");
  }
  const Counts before{own.front().number(0), own.front().number(1)};
  // A database cannot have been restored without the connection breaking.
  if (checked_connection_ != database.connections()) {
    PATINA_TRY(check_save(before, request.posted, request.arrived));
    checked_connection_ = database.connections();
    in_touch_since_ = now;
  }

  Counts counts = before;
  if (request.handover) PATINA_TRY(hand_over(*request.handover, counts, now));
  for (const std::string& identity : request.released)
    directory::release(database, world_.world, identity, request.arrived.number);
  if (!request.is_last) {
    if (world_.is_transient && counts.arrivals == 0) journal::take_party(database, world_.world);
    counts.arrivals = journal::claim(database, world_, counts.arrivals, now);
  }
  if (counts.departures != before.departures || counts.arrivals != before.arrivals) {
    database.run("UPDATE patina_worlds SET departures = $1, arrivals = $2 WHERE name = $3",
                 {counts.departures, counts.arrivals, world_.world});
  }

  SyncReply reply{counts.departures};
  if (counts.arrivals > request.arrived.number)
    reply.arrivals = journal::arrivals_after(database, world_.world, request.arrived.number);
  for (const directory::Resident& player : request.players)
    reply.verdicts[player.identity] = directory::locate(database, world_, player, now);
  change_bans(database, request.bans);
  if (request.census) {
    database.run(
        "INSERT INTO patina_censuses VALUES ($1, $2, $3) "
        "ON CONFLICT (world) DO UPDATE SET audit = $2, census = $3",
        {world_.world, request.census->first, request.census->second});
  }
  if (request.wants_overview) reply.overview = read_overview(database, request.bans_seen, now);
  return reply;
}

Result<SyncReply> Registration::sync(const SyncRequest& request) {
  if (std::exchange(is_sweep_due_, false)) sweep(request.saved_arrivals);
  const std::int64_t now = database_->begin(Database::Isolation::read_committed);
  auto reply = exchange(request, now);
  if (!reply) {
    database_->disconnect();
    return reply;
  }
  database_->commit();
  // After an outage every lease has run out, so the others first get the time to renew theirs.
  if (now - std::exchange(synced_at_, now) > lease_ms() / 2) in_touch_since_ = now;
  is_sweep_due_ = !world_.is_transient && now >= next_sweep_ && now - in_touch_since_ > lease_ms();
  return reply;
}

// As of the last sync, as the database may have been out of reach since.
void Registration::sweep(std::int64_t saved_arrivals) {
  next_sweep_ = synced_at_ + sweep_period_ms;
  const std::int64_t now = database_->begin(Database::Isolation::read_committed);
  for (const SqlRow& dead :
       database_->run("SELECT name FROM patina_worlds WHERE is_transient = 1 AND lease_until < $1 "
                      "ORDER BY name LIMIT 16",
                      {synced_at_})) {
    journal::end_transient_world(*database_, dead.text(0), synced_at_, now);
  }
  journal::turn_back(*database_, synced_at_ - lease_ms());
  journal::prune(*database_, world_.world, saved_arrivals, now - options_.journal_days * day_ms);
  database_->commit();
}

void Registration::resign() {
  const std::int64_t now = database_->begin(Database::Isolation::read_committed);
  database_->run(
      "UPDATE patina_worlds SET lease_until = 0, players = 0 WHERE name = $1 AND epoch = $2",
      {world_.world, epoch_});
  journal::end_transient_world(*database_, world_.world, now, now);
  database_->commit();
}

}  // namespace patina

#include "server/cluster/journal.hpp"

#include <fmt/format.h>

namespace patina::journal {
namespace {

std::vector<Journey> select_journeys(Database& database, std::string_view condition,
                                     SqlParameters parameters) {
  const std::string statement = fmt::format(
      "SELECT source, departure, party, after_arrival, destination, arrival, identity, name, "
      "refusal, packed, histories FROM patina_journeys WHERE {}",
      condition);
  std::vector<Journey> journeys;
  for (const SqlRow& row : database.run(statement.c_str(), parameters)) {
    journeys.push_back({row.text(0), row.number(1), row.number(2), row.number(3), row.text(4),
                        row.number(5), row.text(6), row.text(7), row.text(8), row.text(9),
                        row.text(10)});
  }
  return journeys;
}

bool is_known(Database& database, std::string_view destination) {
  return !database
              .run(
                  "SELECT 1 FROM patina_destinations WHERE name = $1 "
                  "UNION ALL SELECT 1 FROM patina_worlds WHERE name = $1",
                  {destination})
              .empty();
}

}  // namespace

void post(Database& database, const Journey& journey, std::int64_t now) {
  const SqlRows rows =
      database.run("UPDATE patina_characters SET world = '' WHERE identity = $1 RETURNING home",
                   {journey.identity});
  const std::string& home = rows.empty() ? journey.source : rows.front().text(0);
  std::string destination = journey.destination == Destinations::home ? home : journey.destination;
  std::string refusal = journey.refusal;
  if (destination != home && !is_known(database, destination)) {
    const bool may_return = refusal.empty();
    if (may_return) refusal = fmt::format("there is no world {}", destination);
    destination = may_return ? journey.source : home;
  }
  database.run(
      "INSERT INTO patina_journeys VALUES ($1, $2, $3, $4, $5, 0, $6, $7, $8, $9, $10, $11, $12)",
      {journey.source, journey.departure, journey.party, journey.after_arrival, destination,
       journey.identity, journey.name, refusal, journey.character, journey.histories, home, now});
}

void take_party(Database& database, const std::string& world) {
  const std::string_view kind = destination_name(world);
  for (const SqlRow& first : database.run(
           "SELECT source, party FROM patina_journeys WHERE destination = $1 AND arrival = 0 "
           "ORDER BY changed_at, source, departure LIMIT 1",
           {kind})) {
    database.run(
        "UPDATE patina_journeys SET destination = $1 "
        "WHERE destination = $2 AND arrival = 0 AND source = $3 AND party = $4",
        {world, kind, first.text(0), first.number(1)});
  }
}

std::int64_t claim(Database& database, const Enrolment& world, std::int64_t arrivals,
                   std::int64_t now) {
  for (const SqlRow& waiting : database.run(
           "SELECT source, departure FROM patina_journeys WHERE destination = $1 AND arrival = 0 "
           "ORDER BY changed_at, source, departure LIMIT $2",
           {world.world, batch})) {
    // It may be turned back meanwhile, and then only one of the two updates finds it.
    for (const SqlRow& claimed : database.run(
             "UPDATE patina_journeys SET arrival = $1, changed_at = $2 WHERE source = $3 AND "
             "departure = $4 AND destination = $5 AND arrival = 0 RETURNING identity, home",
             {arrivals + 1, now, waiting.text(0), waiting.number(1), world.world})) {
      database.run(
          "UPDATE patina_characters SET world = $1, arrival = $2, home = $3 WHERE identity = $4",
          {world.world, ++arrivals, world.is_transient ? claimed.text(1) : world.world,
           claimed.text(0)});
    }
  }
  return arrivals;
}

std::vector<Journey> departures_after(Database& database, const std::string& world,
                                      std::int64_t departure, std::int64_t most) {
  return select_journeys(database, "source = $1 AND departure > $2 ORDER BY departure LIMIT $3",
                         {world, departure, most});
}

std::vector<Journey> arrivals_after(Database& database, const std::string& world,
                                    std::int64_t arrival, std::int64_t most) {
  return select_journeys(database, "destination = $1 AND arrival > $2 ORDER BY arrival LIMIT $3",
                         {world, arrival, most});
}

std::vector<Journey> unclaimed(Database& database) {
  return select_journeys(database, "arrival = 0", {});
}

void keep_checkpoint(Database& database, const std::string& world,
                     std::span<const Journey> characters) {
  database.run("DELETE FROM patina_guests WHERE world = $1", {world});
  for (const Journey& kept : characters) {
    database.run("INSERT INTO patina_guests VALUES ($1, $2, $3, $4, $5)",
                 {world, kept.identity, kept.name, kept.character, kept.histories});
  }
}

void end_transient_world(Database& database, const std::string& world, std::int64_t dead_since,
                         std::int64_t now) {
  const SqlRows ended = database.run(
      "DELETE FROM patina_worlds WHERE name = $1 AND is_transient = 1 AND lease_until < $2 "
      "RETURNING departures, saved_arrivals",
      {world, dead_since});
  if (ended.empty()) return;
  const std::string reason = fmt::format("{} has ended", destination_name(world));
  std::int64_t departure = ended.front().number(0);
  const std::int64_t saved_arrivals = ended.front().number(1);
  // A character that the world has removed may since have been made anew, and is left alone.
  for (const SqlRow& kept :
       database.run("SELECT g.identity, g.name, g.packed, g.histories FROM patina_guests g "
                    "JOIN patina_characters c ON c.identity = g.identity AND c.world = g.world "
                    "WHERE g.world = $1 AND c.arrival <= $2 ORDER BY g.identity",
                    {world, saved_arrivals})) {
    ++departure;
    post(database,
         {world, departure, departure, 0, std::string(Destinations::home), 0, kept.text(0),
          kept.text(1), reason, kept.text(2), kept.text(3)},
         now);
  }
  // Those who came after the checkpoint go home as they came.
  for (const SqlRow& late : database.run(
           "UPDATE patina_journeys SET destination = home, arrival = 0, refusal = $1 "
           "WHERE destination = $2 AND (arrival = 0 OR arrival > $3 AND arrival IN "
           "(SELECT c.arrival FROM patina_characters c WHERE c.world = $2)) RETURNING identity",
           {reason, world, saved_arrivals})) {
    database.run("UPDATE patina_characters SET world = '' WHERE identity = $1", {late.text(0)});
  }
  database.run("DELETE FROM patina_guests WHERE world = $1", {world});
  database.run("DELETE FROM patina_characters WHERE world = $1", {world});
  database.run("DELETE FROM patina_censuses WHERE world = $1", {world});
}

void turn_back(Database& database, std::int64_t before) {
  database.run(
      "UPDATE patina_journeys SET destination = source, refusal = $1 "
      "WHERE arrival = 0 AND refusal = '' AND changed_at < $2",
      {"no world took you in time", before});
  database.run(
      "UPDATE patina_journeys SET destination = home WHERE arrival = 0 AND refusal <> '' "
      "AND destination NOT IN (SELECT name FROM patina_worlds)",
      {});
}

void prune(Database& database, const std::string& world, std::int64_t saved_arrivals,
           std::int64_t before) {
  database.run(
      "DELETE FROM patina_journeys WHERE (source, departure) IN ("
      "SELECT source, departure FROM patina_journeys WHERE changed_at < $1 AND arrival > 0 AND "
      "(destination = $2 AND arrival <= $3 OR destination NOT IN (SELECT name FROM patina_worlds)) "
      "LIMIT $4)",
      {before, world, saved_arrivals, 8 * batch});
}

}  // namespace patina::journal

#include "server/cluster/directory.hpp"

#include <set>

#include "server/game/names/name_policy.hpp"
#include "server/game/names/unicode.hpp"

namespace patina::directory {
namespace {

Verdict way_to(const SqlRow& world) {
  return {Redirect{std::string(destination_name(world.text(0))), world.text(1), world.text(2),
                   world.text(3)}};
}

// None unless it is running.
std::optional<Verdict> way_to(Database& database, const std::string& world, std::int64_t now) {
  const SqlRows rows = database.run(
      "SELECT name, address, web_address, server_key FROM patina_worlds "
      "WHERE name = $1 AND lease_until >= $2",
      {world, now});
  return rows.empty() ? std::nullopt : std::optional(way_to(rows.front()));
}

Verdict way_to_a_lasting_world(Database& database, std::int64_t now) {
  const SqlRows rows = database.run(
      "SELECT name, address, web_address, server_key FROM patina_worlds "
      "WHERE is_transient = 0 AND lease_until >= $1 ORDER BY name LIMIT 1",
      {now});
  return rows.empty() ? Verdict{.delay = "no world for new players is running"}
                      : way_to(rows.front());
}

bool add_character(Database& database, const std::string& world, const Resident& resident) {
  const auto [skeleton, other] = skeletons(resident.name);
  return !database
              .run(
                  "INSERT INTO patina_characters VALUES ($1, $2, $3, $4, $5, $5, 0) "
                  "ON CONFLICT DO NOTHING RETURNING 1",
                  {resident.identity, resident.name, skeleton, other, world})
              .empty();
}

Verdict welcome_newcomer(Database& database, const std::string& world, const Resident& player) {
  database.lock(Database::Lock::names);
  const std::string name = choose_name(player.name, [&](std::string_view tried) {
    const auto [skeleton, other] = skeletons(tried);
    return !database
                .run(
                    "SELECT 1 FROM patina_characters "
                    "WHERE skeleton IN ($1, $2) OR other_skeleton IN ($1, $2)",
                    {skeleton, other})
                .empty();
  });
  if (add_character(database, world, {player.identity, name})) return {.name = name};
  return {.delay = "you are joining another world"};
}

Verdict way_after_journey(Database& database, const Enrolment& world, const std::string& identity,
                          std::int64_t now) {
  const SqlRows rows = database.run(
      "SELECT destination FROM patina_journeys WHERE identity = $1 AND arrival = 0", {identity});
  if (rows.empty()) return {.delay = "you are on your way"};
  const std::string& destination = rows.front().text(0);
  const auto way = destination != world.world ? way_to(database, destination, now) : std::nullopt;
  return way ? *way
             : Verdict{.delay =
                           fmt::format("you are on your way to {}", destination_name(destination))};
}

}  // namespace

Verdict locate(Database& database, const Enrolment& world, const Resident& player,
               std::int64_t now) {
  const SqlRows rows = database.run(
      "SELECT world, arrival, name FROM patina_characters WHERE identity = $1", {player.identity});
  if (rows.empty()) {
    if (world.is_transient) return way_to_a_lasting_world(database, now);
    return player.name.empty() ? Verdict{} : welcome_newcomer(database, world.world, player);
  }
  const std::string& owner = rows.front().text(0);
  if (owner == world.world)
    return {.arrival = rows.front().number(1), .name = rows.front().text(2)};
  if (owner.empty()) return way_after_journey(database, world, player.identity, now);
  return way_to(database, owner, now)
      .value_or(Verdict{.delay = fmt::format("your character is in {}, which is not running",
                                             destination_name(owner))});
}

std::vector<std::pair<Resident, std::string>> enrol(Database& database, const std::string& world,
                                                    std::span<const Resident> residents) {
  const std::vector<std::string> listed = identities_in(database, world);
  const std::set<std::string_view> known(listed.begin(), listed.end());
  std::vector<std::pair<Resident, std::string>> conflicts;
  for (const Resident& resident : residents) {
    if (known.contains(resident.identity) || add_character(database, world, resident)) continue;
    for (const SqlRow& row : database.run("SELECT world FROM patina_characters WHERE identity = $1",
                                          {resident.identity})) {
      conflicts.emplace_back(resident, row.text(0));
    }
  }
  return conflicts;
}

std::vector<std::string> identities_in(Database& database, const std::string& world) {
  std::vector<std::string> identities;
  for (const SqlRow& row :
       database.run("SELECT identity FROM patina_characters WHERE world = $1", {world}))
    identities.push_back(row.text(0));
  return identities;
}

void release(Database& database, const std::string& world, const std::string& identity,
             std::int64_t arrived) {
  database.run("DELETE FROM patina_characters WHERE identity = $1 AND world = $2 AND arrival <= $3",
               {identity, world, arrived});
}

// A party may wait for a transient world to be started, so those are always open.
std::vector<Destination> destinations(Database& database, std::int64_t now) {
  std::vector<Destination> list;
  for (const SqlRow& row : database.run(
           "SELECT d.name, d.is_transient, coalesce(w.lease_until, 0) FROM patina_destinations d "
           "LEFT JOIN patina_worlds w ON w.name = d.name ORDER BY d.name",
           {})) {
    list.push_back({row.text(0), row.number(1) != 0, row.number(1) != 0 || row.number(2) >= now});
  }
  return list;
}

std::vector<std::string> web_addresses(Database& database) {
  std::vector<std::string> addresses;
  for (const SqlRow& row : database.run("SELECT w.web_address FROM patina_destinations d JOIN "
                                        "patina_worlds w ON w.name = d.name "
                                        "WHERE w.web_address <> '' ORDER BY d.name",
                                        {})) {
    addresses.push_back(row.text(0));
  }
  return addresses;
}

}  // namespace patina::directory

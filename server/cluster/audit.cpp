#include "server/cluster/audit.hpp"

#include <limits>

#include "common/text.hpp"
#include "server/cluster/journal.hpp"
#include "server/cluster/schema.hpp"
#include "server/game/audits.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/players/players.hpp"
#include "server/game/transactions/totals.hpp"
#include "server/game/travel/serials.hpp"

namespace patina {
namespace {

constexpr std::size_t max_faults_of_a_world = 20;

// What one journey carries.
Census census_of(const Journey& journey) {
  Census census{.identities = {journey.identity}};
  const auto packed = decode_character(journey.character);
  if (!packed)
    return {.faults = {fmt::format("{} is damaged: {}", printable(journey.name), packed.error())}};
  for (const SavedEntity& row : std::span(packed->entities).subspan(1)) {
    if (const auto* serial = std::get_if<std::string>(packed->find(row, Serial::name)))
      census.identities.push_back(*serial);
    const auto* quantity =
        std::get_if<std::int64_t>(packed->find(row, Quantity::fields().front().name));
    census.totals[packed->schema.types[raw(*row.type)].name] += quantity != nullptr ? *quantity : 1;
  }
  return census;
}

class ClusterTally {
 public:
  void add(const Census& census, int sign, std::string_view place) {
    for (const std::string& identity : census.identities) copies_[identity] += sign;
    for (const auto& [type, total] : census.totals) audit.totals[type] += sign * total;
    for (const std::string& fault : census.faults)
      audit.faults.push_back(fmt::format("{}: {}", place, printable(fault)));
  }

  void finish() {
    std::erase_if(audit.totals, [](const auto& entry) { return entry.second == 0; });
    for (const auto& [identity, copies] : copies_) {
      audit.identities += copies > 0 ? 1 : 0;
      if (copies > 1)
        audit.faults.push_back(fmt::format("there are {} of {}", copies, printable(identity)));
    }
  }

  ClusterAudit audit;

 private:
  std::map<std::string, int> copies_;
};

}  // namespace

Census take_census(const World& world) {
  const auto& membership = world.resource<Membership>();
  Census census{membership.posted.number, membership.arrived.number, audit(world)};
  census.faults.resize(std::min(census.faults.size(), max_faults_of_a_world));
  for (const EntityId id : world.all_with<Identity>())
    census.identities.push_back(world.get<Identity>(id).key);
  for (const EntityId id : world.all_with<Serial>())
    census.identities.push_back(world.get<Serial>(id).text);
  for (const Type& type : world.types()) {
    if (type.part<Item>() != nullptr) census.totals[type.name] = booked_total(world, type.id);
  }
  for (const auto* journeys : {&membership.outbox, &membership.held}) {
    for (const Journey& journey : *journeys) {
      const Census carried = census_of(journey);
      std::ranges::copy(carried.identities, std::back_inserter(census.identities));
      for (const auto& [type, total] : carried.totals) census.totals[type] += total;
    }
  }
  return census;
}

std::int64_t begin_audit(Database& database) {
  database.begin(Database::Isolation::read_committed);
  const std::int64_t audit = next_number(database, "audits");
  database.commit();
  return audit;
}

bool have_all_answered(Database& database, std::int64_t audit) {
  const std::int64_t now = database.begin(Database::Isolation::read_committed);
  const SqlRows silent = database.run(
      "SELECT 1 FROM patina_worlds WHERE lease_until >= $1 AND "
      "name NOT IN (SELECT world FROM patina_censuses WHERE audit >= $2)",
      {now, audit});
  database.commit();
  return silent.empty();
}

ClusterAudit finish_audit(Database& database, std::int64_t audit) {
  constexpr std::int64_t all = std::numeric_limits<std::int64_t>::max();
  ClusterTally tally;
  database.begin(Database::Isolation::snapshot);
  for (const SqlRow& row : database.run(
           "SELECT w.name, coalesce(c.audit, 0), coalesce(c.census, '') FROM patina_worlds w "
           "LEFT JOIN patina_censuses c ON c.world = w.name ORDER BY w.name",
           {})) {
    const std::string& world = row.text(0);
    ++tally.audit.worlds;
    const auto census = decode_census(row.text(2));
    if (row.number(1) < audit || !census) {
      tally.audit.silent.push_back(world);
      continue;
    }
    tally.add(*census, 1, world);
    for (const Journey& left : journal::departures_after(database, world, census->posted, all))
      tally.add(census_of(left), -1, world);
    for (const Journey& came : journal::arrivals_after(database, world, census->arrived, all))
      tally.add(census_of(came), 1, world);
  }
  for (const Journey& journey : journal::unclaimed(database)) {
    ++tally.audit.travelling;
    tally.add(census_of(journey), 1, "on a journey");
  }
  database.commit();
  tally.finish();
  return std::move(tally.audit);
}

}  // namespace patina

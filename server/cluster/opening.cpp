#include "server/cluster/opening.hpp"

#include <spdlog/spdlog.h>

#include "common/random.hpp"
#include "common/text.hpp"
#include "server/cluster/journal.hpp"
#include "server/game/attendance/attendance.hpp"
#include "server/game/names/name_policy.hpp"
#include "server/game/names/names.hpp"
#include "server/game/players/players.hpp"
#include "server/persist/saver.hpp"

namespace patina {
namespace {

const Membership& membership_of(const Simulation& simulation) {
  return simulation.world().resource<Membership>();
}

template <class Read>
auto in_transaction(Database& database, const Read& read) {
  database.begin(Database::Isolation::read_committed);
  auto result = read();
  database.commit();
  return result;
}

// Its id is on the disk before the cluster hears of it, or a crash would leave the name taken.
Result<> name_lasting_world(const Registration& registration, const ClusterOptions& options,
                            Simulation& simulation, Saver& saver) {
  const Membership& membership = membership_of(simulation);
  if (membership.has_joined() && membership.enrolment.world != options.world) {
    return fail("this save is of the world {0}: give --world {0}, or another folder with --data",
                printable(membership.enrolment.world));
  }
  if (membership.enrolment.world != options.world) {
    const std::uint64_t id = mix(simulation.world().hash(), registration.own_address().key);
    simulation.apply(Enrolment{options.world, false, static_cast<std::int64_t>(id)});
  }
  return membership.has_joined() ? Result<>() : saver.save();
}

Result<> replay_arrivals(Database& database, Simulation& simulation, std::int64_t last) {
  const Membership& membership = membership_of(simulation);
  while (membership.arrived.number < last) {
    const std::int64_t before = membership.arrived.number;
    for (Journey& journey : in_transaction(database, [&] {
           return journal::arrivals_after(database, membership.enrolment.world, before,
                                          std::min(last - before, journal::batch));
         })) {
      simulation.apply(cluster_input::Arrival{std::move(journey)});
    }
    if (membership.arrived.number == before)
      return fail("the journal lacks arrival {}", before + 1);
  }
  return {};
}

Result<> replay_departures(Database& database, Simulation& simulation, std::int64_t last) {
  const Membership& membership = membership_of(simulation);
  simulation.apply(cluster_input::Posted{last});
  if (membership.posted.number < last) {
    spdlog::warn("this save is from a backup: taking out what has left with {} journeys since",
                 last - membership.posted.number);
  }
  while (membership.posted.number < last) {
    const std::int64_t before = membership.posted.number;
    for (Journey& journey : in_transaction(database, [&] {
           return journal::departures_after(database, membership.enrolment.world, before);
         })) {
      PATINA_TRY(replay_arrivals(database, simulation, journey.after_arrival));
      simulation.apply(cluster_input::Revocation{std::move(journey)});
    }
    if (membership.posted.number == before)
      return fail("the journal lacks departure {}", before + 1);
  }
  return {};
}

std::vector<directory::Resident> residents_of(const World& world) {
  std::vector<directory::Resident> residents;
  for (const EntityId id : world.all_with<Identity>()) {
    const auto* name = world.find<Name>(id);
    residents.push_back({world.get<Identity>(id).key, name != nullptr ? name->text : ""});
  }
  const auto& membership = world.resource<Membership>();
  for (const auto* journeys : {&membership.outbox, &membership.held}) {
    for (const Journey& journey : *journeys) residents.push_back({journey.identity, journey.name});
  }
  return residents;
}

// A player may have had a character in each of two worlds before they were joined.
Result<> enrol_residents(Database& database, Simulation& simulation) {
  const World& world = simulation.world();
  const std::vector<directory::Resident> residents = residents_of(world);
  const auto conflicts = in_transaction(database, [&] {
    return directory::enrol(database, membership_of(simulation).enrolment.world, residents);
  });
  for (const auto& [resident, owner] : conflicts) {
    const EntityId id = character_of(world, resident.identity);
    if (id == EntityId::none || !guest_seconds(world, id)) {
      return fail(
          "the player of {} also has a character {}, as do {} more. Keep one of each: `despawn {}` "
          "under `patina-server sim --data` removes this one, and drops its gear",
          logged_name(resident.name), owner.empty() ? "on a journey" : "in " + owner,
          conflicts.size() - 1, raw(id));
    }
    simulation.command(fmt::format("despawn {}", raw(id)));
  }
  return {};
}

}  // namespace

Result<std::vector<std::string>> open_in_cluster(Registration& registration,
                                                 const ClusterOptions& options,
                                                 Simulation& simulation, Saver& saver) {
  if (!options.is_transient)
    PATINA_TRY(name_lasting_world(registration, options, simulation, saver));
  const auto counts = registration.take_over(membership_of(simulation));
  PATINA_TRY(counts);
  if (options.is_transient) simulation.apply(registration.world());
  Database& database = registration.database();
  PATINA_TRY(replay_departures(database, simulation, counts->departures));
  PATINA_TRY(replay_arrivals(database, simulation, counts->arrivals));
  PATINA_TRY(enrol_residents(database, simulation));
  const std::int64_t now = database.begin(Database::Isolation::read_committed);
  Destinations destinations{directory::destinations(database, now), true};
  auto identities = directory::identities_in(database, registration.world().world);
  database.commit();
  simulation.apply(destinations);
  return identities;
}

}  // namespace patina

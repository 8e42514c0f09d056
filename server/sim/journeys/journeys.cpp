#include "server/sim/journeys/journeys.hpp"

#include "common/text.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/names/names.hpp"
#include "server/game/players/players.hpp"
#include "server/game/space/space.hpp"
#include "server/game/travel/portals.hpp"
#include "server/game/travel/travel.hpp"
#include "server/sim/journeys/packing.hpp"
#include "server/sim/journeys/revocation.hpp"

namespace patina {
namespace {

std::int64_t next_departure(const Membership& membership) {
  return membership.posted.number + std::ssize(membership.outbox) + 1;
}

// A party of 0 is a new one.
void add_to_outbox(World& world, Journey journey, std::string destination, std::int64_t party) {
  auto& membership = world.write_resource<Membership>();
  journey.source = membership.enrolment.world;
  journey.departure = next_departure(membership);
  journey.party = party != 0 ? party : journey.departure;
  journey.after_arrival = membership.arrived.number;
  journey.destination = std::move(destination);
  journey.arrival = 0;
  membership.outbox.push_back(std::move(journey));
}

Journey journey_for(const LoadedWorld& loaded, EntityId who, std::int64_t departure) {
  const auto* name = loaded.world.find<Name>(who);
  return {.identity = loaded.world.get<Identity>(who).key,
          .name = name != nullptr ? name->text : "",
          .character = encode(pack_character(loaded, who, departure))};
}

// Gives the bytes that it has packed.
std::size_t send_off(LoadedWorld& loaded, EntityId who, std::int64_t party) {
  World& world = loaded.world;
  const std::string destination = world.get<Leaving>(who).destination;
  world.raise(Departing{who, &destination});
  world.settle();
  if (!world.has<Identity>(who)) return 0;
  leave(world, who);
  world.settle();
  if (!world.has<Identity>(who)) return 0;

  Journey journey = journey_for(loaded, who, next_departure(world.resource<Membership>()));
  const std::size_t bytes = journey.character.size();
  const std::vector<EntityId> ids = with_contents(world, who);
  for (const EntityId id : ids) note_departure(world, id, destination);
  erase_entities(loaded, ids);
  add_to_outbox(world, std::move(journey), destination, party);
  world.settle();
  return bytes;
}

Ground place_of_arrival(World& world, const Journey& journey, const PackedCharacter& packed) {
  if (packed.world == world.resource<Membership>().enrolment.world) {
    const auto number = [&](std::string_view field) {
      const Value* value = packed.find(packed.entities.front(), field);
      return value != nullptr ? as_number(*value) : 0;
    };
    const Ground left{{number("place_x"), number("place_y")},
                      static_cast<int>(std::clamp(number("place_floor"), 0.0, map_floors.max))};
    if (check_ground(world.resource<TileMap>(), left)) return left;
  }
  const auto portal = portal_to(world, journey.source);
  return portal ? *portal : pick_start(world);
}

Result<> admit(LoadedWorld& loaded, const Journey& journey) {
  World& world = loaded.world;
  auto packed = decode_character(journey.character);
  PATINA_TRY(packed);
  const Ground place = place_of_arrival(world, journey, *packed);
  const auto ids = unpack_character(loaded, std::move(*packed), place);
  PATINA_TRY(ids);

  const EntityId who = ids->front();
  world.write<Identity>(who).key = journey.identity;
  if (world.has<Name>(who)) world.write<Name>(who).text = free_name(world, journey.name);
  if (!journey.refusal.empty())
    world.write<TurnedBack>(who).reason = truncated(journey.refusal, Bundle::max_text_bytes);
  give_map_team(world, who);
  auto histories = decode_histories(journey.histories).value_or(std::vector<History>());
  histories.resize(ids->size());
  for (std::size_t row = 0; row < ids->size(); ++row) {
    note_arrival(world, (*ids)[row], journey.source, histories[row]);
    world.raise(Spawned{(*ids)[row], true});
  }
  world.settle();
  if (!world.alive(who)) return {};
  leave(world, who);
  world.raise(Travelled{who, &journey.source, &journey.refusal});
  world.settle();
  return {};
}

struct InputApplier {
  LoadedWorld& loaded;
  Membership& membership = loaded.world.write_resource<Membership>();

  void operator()(const Enrolment& enrolment) const { membership.enrolment = enrolment; }
  void operator()(const Destinations& destinations) const {
    membership.destinations = destinations;
  }

  void operator()(const cluster_input::Arrival& arrival) const {
    const Journey& journey = arrival.journey;
    if (journey.arrival != membership.arrived.number + 1) return;
    membership.arrived = {journey.arrival, journey.tag()};
    // Only a backup can still have a character that was removed, and made anew elsewhere.
    loaded.world.despawn(character_of(loaded.world, journey.identity));
    loaded.world.settle();
    if (!admit(loaded, journey)) membership.held.push_back(journey);
  }

  void operator()(cluster_input::Posted posted) const {
    std::erase_if(membership.outbox, [&](const Journey& journey) {
      if (journey.departure > posted.departure) return false;
      membership.posted = {journey.departure, journey.tag()};
      return true;
    });
  }

  void operator()(const cluster_input::Revocation& revocation) const {
    const Journey& journey = revocation.journey;
    if (!membership.outbox.empty() || journey.departure != next_departure(membership)) return;
    membership.posted = {journey.departure, journey.tag()};
    const auto is_it = [&](const Journey& held) { return held.identity == journey.identity; };
    if (std::erase_if(membership.held, is_it) == 0) revoke(loaded, journey);
  }

  void operator()(cluster_input::Retry /*retry*/) const {
    for (Journey& journey : std::exchange(membership.held, {})) {
      const Result<> admitted = admit(loaded, journey);
      if (admitted) continue;
      if (!journey.refusal.empty()) {
        membership.held.push_back(std::move(journey));
        continue;
      }
      journey.refusal = fmt::format("{} turned you away, as {}",
                                    destination_name(membership.enrolment.world), admitted.error());
      std::string source = journey.source;
      add_to_outbox(loaded.world, std::move(journey), std::move(source), 0);
    }
  }
};

}  // namespace

void send_off_those_leaving(LoadedWorld& loaded) {
  World& world = loaded.world;
  if (world.store_of<Leaving>().ids().empty()) return;
  world.settle();
  const std::vector<EntityId> leaving = world.all_with<Leaving>();
  std::size_t bytes = 0;
  for (const EntityId first : leaving) {
    if (bytes >= journey_bytes_per_tick) return;
    if (!world.has<Leaving>(first)) continue;
    const EntityId leader = world.get<Leaving>(first).leader;
    const std::int64_t party = next_departure(world.resource<Membership>());
    for (const EntityId who : leaving) {
      if (world.has<Leaving>(who) && world.get<Leaving>(who).leader == leader)
        bytes += send_off(loaded, who, party);
    }
  }
}

void apply_cluster_input(LoadedWorld& loaded, const ClusterInput& input) {
  loaded.ledger().usual_maker = Ledger().usual_maker;
  std::visit(InputApplier{loaded}, input);
  loaded.world.settle();
}

std::vector<Journey> pack_checkpoint(const LoadedWorld& loaded) {
  std::vector<Journey> journeys = loaded.world.resource<Membership>().held;
  for (const EntityId who : loaded.world.all_with<Identity>())
    journeys.push_back(journey_for(loaded, who, 0));
  return journeys;
}

}  // namespace patina

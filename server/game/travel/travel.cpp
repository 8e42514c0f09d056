#include "server/game/travel/travel.hpp"

#include "common/text.hpp"
#include "proto/storage/journey.hpp"
#include "server/game/audits.hpp"
#include "server/game/chat/chat.hpp"
#include "server/game/control/connection_events.hpp"
#include "server/game/health/health.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/players/players.hpp"
#include "server/game/travel/portals.hpp"
#include "server/game/travel/serials.hpp"
#include "server/game/vetoes.hpp"

namespace patina {
namespace {

Result<> check_traveller(const World& world, EntityId who, const std::string& destination) {
  if (!world.has<Identity>(who)) return fail("only a player's character can travel");
  if (world.has<Leaving>(who)) return fail("{} is already leaving", label_of(world, who));
  if (is_dead(world, who)) return fail("the dead cannot travel");
  return ask_vetoes(world, Departing{who, &destination});
}

void tell_of_refusal(World& world, const Connected& event) {
  const auto* turned_back = world.find<TurnedBack>(event.id);
  if (turned_back == nullptr) return;
  std::ignore = tell(world, event.id, "You are back: " + turned_back->reason + ".");
  world.remove<TurnedBack>(event.id);
}

void audit_journeys(const World& world, Faults& faults) {
  const auto& membership = world.resource<Membership>();
  std::int64_t number = membership.posted.number;
  for (const Journey& journey : membership.outbox) {
    if (journey.departure != ++number)
      faults.push_back(fmt::format("departure {} is out of order", journey.departure));
  }
  for (const auto* journeys : {&membership.outbox, &membership.held}) {
    for (const Journey& journey : *journeys) {
      if (character_of(world, journey.identity) != EntityId::none)
        faults.push_back(fmt::format("{} is both here and on a journey", printable(journey.name)));
    }
  }
}

bool has_identity(const World& world, EntityId id, const Store& /*component*/) {
  return world.has<Identity>(id);
}

}  // namespace

Result<> check_destination(const World& world, std::string_view destination) {
  const auto& membership = world.resource<Membership>();
  const auto& [list, is_connected] = membership.destinations;
  if (!membership.has_joined()) return fail("this server is not joined to any other world");
  if (destination == membership.enrolment.world) return fail("this is {}", destination);
  if (!is_connected || membership.outbox.size() >= Membership::max_outbox)
    return fail("the way to other worlds is closed for now: try again soon");
  if (destination == Destinations::home)
    return membership.enrolment.is_transient ? Result<>() : fail("this is home");

  const auto found = std::ranges::find(list, destination_name(destination), &Destination::name);
  const std::string_view number = destination.substr(destination_name(destination).size());
  const bool is_instance = number.size() > 1 && number.size() < 20 &&
                           number.find_first_not_of("0123456789", 1) == std::string_view::npos;
  if (found == list.end() || !(number.empty() || (found->is_transient && is_instance))) {
    std::vector<std::string> names(list.size());
    std::ranges::transform(list, names.begin(), &Destination::name);
    return fail("there is no world '{}'{}", printable(truncated(destination, max_name_bytes)),
                did_you_mean(destination, names));
  }
  return found->is_open ? Result<>() : fail("{} is not running: try again soon", found->name);
}

Result<> travel(World& world, std::span<const EntityId> party, std::string_view destination) {
  const std::string name = lower_case(destination);
  PATINA_TRY(check_destination(world, name));
  if (party.empty() || party.size() > max_party)
    return fail("a party has 1 to {} players", max_party);
  for (const EntityId who : party) PATINA_TRY(check_traveller(world, who, name));
  for (const EntityId who : party) world.write<Leaving>(who) = {name, party.front()};
  return {};
}

void add_travel(Setup& setup) {
  World& world = setup.world;
  world.add_resource<Membership>();
  world.add_resource<Vetoes<Departing>>();
  world.declare_local<Leaving>(has_identity);
  world.declare_local<TurnedBack>(has_identity);
  world.observe<Connected>(tell_of_refusal);
  add_audit(world, audit_journeys);
  add_serials(setup);
  add_portals(setup);
}

}  // namespace patina

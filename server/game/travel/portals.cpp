#include "server/game/travel/portals.hpp"

#include "common/text.hpp"
#include "proto/storage/journey.hpp"
#include "server/content/directory.hpp"
#include "server/game/health/health.hpp"
#include "server/game/interaction/interaction.hpp"
#include "server/game/players/players.hpp"
#include "server/game/space/space.hpp"
#include "server/game/travel/travel.hpp"

namespace patina {
namespace {

constexpr Range party_metres{0, 32};

// A part.
struct Portal {
  std::string destination{};
  double party_radius = 0;
};

// On every instance of such a type, to list them.
struct IsPortal {
  static Fields fields() { return {}; }
};

Result<> enter_portal(World& world, EntityId who, EntityId object) {
  const Portal& portal = *world.part<Portal>(object);
  const Ground place = whereabouts(world, object);
  std::vector<EntityId> party;
  if (portal.party_radius > 0) {
    world.resource<Grid>().each_near(place.at, portal.party_radius, [&](EntityId other) {
      if (other != who && world.has<Identity>(other) && !world.has<Leaving>(other) &&
          !is_dead(world, other) &&
          within_range(place, whereabouts(world, other), portal.party_radius)) {
        party.push_back(other);
      }
    });
  }
  std::ranges::sort(party);
  party.insert(party.begin(), who);
  party.resize(std::min(party.size(), max_party));
  return travel(world, party, portal.destination);
}

Result<std::string> portal_prompt(const World& world, EntityId /*who*/, EntityId object,
                                  const std::string& verb) {
  PATINA_TRY(check_destination(world, world.part<Portal>(object)->destination));
  return verb;
}

void read_portal(Setup& setup, Type& type, const Reader& reader) {
  if (setup.section_of(type) != "object") return reader.reject("belongs on an object");
  const std::string destination = lower_case(reader["to"].text());
  if (const Result<> valid = check_id(destination); !valid && reader["to"].is_text())
    reader["to"].reject(valid.error());
  type.parts.emplace<Portal>(destination, reader["party"].number(party_metres, 0));
  setup.world.starts_with(type, IsPortal{});
  const std::string usual = destination == Destinations::home ? "go home" : "go to " + destination;
  make_interactive(setup, type, reader["verb"].label(truncated(usual, max_name_bytes)),
                   enter_portal, portal_prompt);
}

}  // namespace

std::optional<Ground> portal_to(const World& world, std::string_view other) {
  const std::vector<EntityId> portals = world.all_with<IsPortal>();
  for (const std::string_view wanted : {destination_name(other), Destinations::home}) {
    for (const EntityId portal : portals) {
      if (world.part<Portal>(portal)->destination == wanted) return whereabouts(world, portal);
    }
  }
  return std::nullopt;
}

void add_portals(Setup& setup) {
  setup.world.declare<IsPortal>();
  setup.each_part("portal", std::bind_front(read_portal, std::ref(setup)));
}

}  // namespace patina

#include "server/mechanics/protection/protection.hpp"

#include "server/game/control/connection_events.hpp"
#include "server/game/health/harm_vetoes.hpp"
#include "server/game/health/health.hpp"
#include "server/game/items/setting_down.hpp"
#include "server/game/players/players.hpp"
#include "server/game/properties.hpp"
#include "server/game/space/space.hpp"
#include "server/mechanics/combat/combat.hpp"
#include "server/mechanics/respawn/respawn.hpp"

namespace patina {
namespace {

constexpr Key notice_key{182};
constexpr Range protection_seconds{0, 3600};

// A part.
struct ProtectionRules {
  Ticks ticks = 0;
  Ticks least_away_ticks = 0;  // A return after less is no arrival.
};

struct Protection {
  Tick until = Tick::never;  // The first tick without it.
  bool is_newcomer = false;

  // The last is for its player's screen, and is neither saved nor hashed.
  static Fields fields() {
    return {field<&Protection::until>(180, "protected_until"),
            field<&Protection::is_newcomer>(181, "protected_as_newcomer", Audience::server),
            {notice_key, "protection_notice", Audience::owner,
             [](const void*) { return Value{std::string("Protected until you attack")}; }}};
  }
};

// On a character that is away, unless it has since been put at a start.
struct Absence {
  Tick since = Tick::never;

  static Fields fields() {
    return {field<&Absence::since>(183, "protection_away_since", Audience::server)};
  }
};

// Runs at the end of a tick. A timer of an earlier protection finds nothing to do.
void expire(World& world, EntityId id) {
  const auto* protection = world.find<Protection>(id);
  if (protection != nullptr && protection->until <= world.now() + 1) world.remove<Protection>(id);
}

void protect_for(World& world, EntityId id, Ticks ticks, bool is_newcomer) {
  if (ticks <= 0) return world.remove<Protection>(id);
  world.write<Protection>(id) = {world.now() + ticks, is_newcomer};
  world.at(world.now() + ticks - 1, {id, expire});
}

// One who is away gets it on returning.
void protect(World& world, EntityId id, bool is_newcomer = false) {
  const auto* rules = world.part<ProtectionRules>(id);
  if (rules == nullptr) return;
  world.remove<Absence>(id);
  if (!world.has<Away>(id)) protect_for(world, id, rules->ticks, is_newcomer);
}

void note_absence(World& world, const Departed& event) {
  if (world.part<ProtectionRules>(event.id) != nullptr && world.has<Away>(event.id))
    world.write<Absence>(event.id).since = world.now();
}

// Reconnecting must be no way to gain protection, so only a long absence counts.
void protect_returner(World& world, const Arrived& event) {
  const auto* rules = world.part<ProtectionRules>(event.id);
  if (rules == nullptr || !event.returns) return;
  const auto* absence = world.find<Absence>(event.id);
  const bool is_arrival =
      absence == nullptr || world.now() - absence->since >= rules->least_away_ticks;
  world.remove<Absence>(event.id);
  if (is_arrival && !is_dead(world, event.id)) protect(world, event.id);
}

// Harm that nobody deals, such as poison that it eats, is no attack.
bool is_warded_off(const World& world, EntityId victim, const Harm& harm) {
  return harm.attacker != EntityId::none && world.has<Protection>(victim);
}

// A save may hold any number.
void go_on_protecting(World& world, const Spawned& spawned) {
  const auto& protection = world.get<Protection>(spawned.id);
  const Ticks longest = world.rate().ticks(protection_seconds.max);
  protect_for(world, spawned.id, std::min(protection.until - world.now(), longest),
              protection.is_newcomer);
}

void add_seconds_property(World& world) {
  add_property(world, "protected_seconds",
               {[](const World& seen, EntityId id) -> std::optional<Value> {
                  if (seen.part<ProtectionRules>(id) == nullptr) return std::nullopt;
                  const auto* protection = seen.find<Protection>(id);
                  if (protection == nullptr) return 0.0;
                  return seen.rate().seconds(protection->until - seen.now());
                },
                [](World& changed, EntityId id, const Value& value) {
                  return number_in(value, protection_seconds).map([&](double seconds) {
                    protect_for(changed, id, changed.rate().ticks(seconds), false);
                  });
                }});
}

void read_protection(Setup& setup, Type& type, const Reader& reader) {
  const TickRate rate = setup.world.rate();
  type.parts.emplace<ProtectionRules>(rate.ticks(reader["seconds"].number(protection_seconds, 5)),
                                      rate.ticks(reader["after_away"].number(interval_range, 60)));
  if (setup.section_of(type) != "character") reader.reject("belongs on a character");
}

// If it has only just joined, it is then as unprotected as one that the console's `player` makes.
void end_newcomer_protection(World& world, EntityId id) {
  const auto* protection = world.find<Protection>(id);
  if (protection != nullptr && protection->is_newcomer) world.remove<Protection>(id);
}

}  // namespace

void protect_arrival(World& world, EntityId id) {
  if (world.has<Away>(id) || !is_in_combat(world, id)) protect(world, id);
}

void add_protection(Setup& setup) {
  World& world = setup.world;
  world.declare<Protection>(has_part<ProtectionRules>);
  world.declare<Absence>(has_part<ProtectionRules>);
  world.observe<Spawned, Protection>(go_on_protecting);
  world.observe<PlacedByOperator>(
      [](World& changed, auto& event) { end_newcomer_protection(changed, event.id); });
  world.observe<Connected>([](World& changed, const Connected& event) {
    if (event.is_new) protect(changed, event.id, true);
  });
  world.observe<Respawned>([](World& changed, auto& event) { protect(changed, event.id); });
  world.observe<Departed>(note_absence);
  world.observe<Arrived>(protect_returner);
  world.observe<Attacked>(
      [](World& changed, auto& event) { changed.remove<Protection>(event.attacker); });
  world.observe<Died>([](World& changed, auto& event) { changed.remove<Protection>(event.id); });
  world.write_resource<HarmVetoes>().checks.push_back(is_warded_off);
  add_seconds_property(world);
  setup.each_part("protection",
                  [&](Type& type, const Reader& part) { read_protection(setup, type, part); });
  // Mods have the first claim to the room on the screen.
  setup.finally([&readouts = setup.catalog.readouts] {
    if (readouts.size() < Readout::max_count)
      readouts.push_back({.present = notice_key, .key = notice_key, .text = true});
  });
}

}  // namespace patina

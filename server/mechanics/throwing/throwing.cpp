#include "server/mechanics/throwing/throwing.hpp"

#include "server/game/control/connection_events.hpp"
#include "server/game/control/control.hpp"
#include "server/game/control/replies.hpp"
#include "server/game/cues.hpp"
#include "server/game/hands/hands.hpp"
#include "server/game/pickups/pickups.hpp"
#include "server/game/properties.hpp"
#include "server/mechanics/projectiles/projectiles.hpp"

namespace patina {
namespace {

constexpr Key throw_cue{64};

// A part.
struct Thrower {
  ProjectileTypeId projectile{};
  Ticks tap_ticks = 0;  // A shorter hold is a drop.
  Ticks full_ticks = 0;
  double least_speed = 0;
  double full_speed = 0;
};

// On a character who is holding the drop key.
struct Windup {
  Tick start = Tick::never;
  Tick full = Tick::never;

  static Fields fields() {
    return {field<&Windup::start>(65, "windup_start"), field<&Windup::full>(66, "windup_full")};
  }
};

// On an item in flight. With the item's place, it is the projectile that the item follows.
struct Flight {
  Tick start = Tick::never;
  std::string projectile{};
  double velocity_x = 0;
  double velocity_y = 0;
  double range_left = 0;
  EntityId thrower{};

  static Fields fields() {
    return {field<&Flight::start>(67, "thrown_at"),
            field<&Flight::projectile>(68, "flight_type", Audience::server),
            field<&Flight::velocity_x>(69, "flight_x", Audience::server)
                .within({-2 * ProjectileType::max_speed, 2 * ProjectileType::max_speed}),
            field<&Flight::velocity_y>(70, "flight_y", Audience::server)
                .within({-2 * ProjectileType::max_speed, 2 * ProjectileType::max_speed}),
            field<&Flight::range_left>(71, "flight_range", Audience::server)
                .within({0, map_metres.max}),
            field<&Flight::thrower>(72, "thrower", Audience::server)};
  }
};

void end_flight(World& world, EntityId item) {
  if (!world.has<Flight>(item)) return;
  world.remove<Flight>(item);
  end_item_attack(world, item, ItemAttack::flight);
}

void let_go(World& world, EntityId who, EntityId item, const Windup& windup) {
  const Thrower& thrower = *world.part<Thrower>(who);
  const Ticks held_ticks = world.now() - windup.start;
  const Ground from = whereabouts(world, who);
  const bool thrown = held_ticks >= thrower.tap_ticks;
  if (!explain_failure(world, who, move_item(world, {item, from, thrown})) || !thrown) return;

  const double strength =
      std::min(static_cast<double>(held_ticks) / static_cast<double>(thrower.full_ticks), 1.0);
  const Vec2 velocity =
      from.facing.direction() * std::lerp(thrower.least_speed, thrower.full_speed, strength);
  world.write<Flight>(item) = {world.now(),
                               name_of(world, thrower.projectile),
                               velocity.x,
                               velocity.y,
                               projectile_type(world, thrower.projectile).range,
                               who};
  begin_item_attack(world, item, ItemAttack::flight, who);
  show_cue(world, throw_cue, world.type_of(who).id, from, who);
}

// The server times the hold, so a client cannot claim a strength.
void wind_up(World& world) {
  for (const auto& [who, input] : world.resource<Intents>().list) {
    const bool holds = input.held.has(Button::drop);
    if (holds ? !input.pressed.has(Button::drop) : !world.has<Windup>(who)) continue;
    const auto* thrower = world.part<Thrower>(who);
    const EntityId item = equipped_by(world, who);
    if (thrower == nullptr || item == EntityId::none) continue;
    if (holds) {
      world.write<Windup>(who) = {world.now(), world.now() + thrower->full_ticks};
    } else {
      const Windup windup = world.get<Windup>(who);
      world.remove<Windup>(who);
      let_go(world, who, item, windup);
    }
  }
}

void fly_items(World& world) {
  for (const EntityId item : world.all_with<Flight>()) {
    Ground ground = *on_ground(world, item);
    auto& flight = world.write<Flight>(item);
    Projectile projectile{
        *projectile_named(world, flight.projectile), ground.at,         ground.floor,
        {flight.velocity_x, flight.velocity_y},      flight.range_left, flight.thrower};
    projectile.team = team_of(world, item, ItemAttack::flight);
    projectile.height = Height::feet;
    const bool flies_on = fly(world, projectile);
    flight.velocity_x = projectile.velocity.x;
    flight.velocity_y = projectile.velocity.y;
    flight.range_left = projectile.range_left;
    if (!flies_on) end_flight(world, item);
    ground.at = projectile.at;
    ground.floor = projectile.floor;
    relocate(world, item, ground);
  }
}

void follow_item(World& world, const ItemEvent& event) {
  if (event.kind == ItemEvent::Kind::unequipped) world.remove<Windup>(event.holder);
  if (event.kind == ItemEvent::Kind::picked_up) end_flight(world, event.item);
}

// An item that is used up in the hands is never unequipped.
void end_windup(World& world, EntityId gone) {
  const auto* place = world.find<Place>(gone);
  if (place != nullptr && std::holds_alternative<Equipped>(place->location))
    world.remove<Windup>(holder_of(place->location));
}

// A rebuilt item comes to rest if its projectile's type is gone.
void fly_on(World& world, const Spawned& spawned) {
  if (!projectile_named(world, world.get<Flight>(spawned.id).projectile) ||
      on_ground(world, spawned.id) == nullptr) {
    end_flight(world, spawned.id);
  }
}

bool in_flight(const World& world, EntityId item) { return world.has<Flight>(item); }

void read_thrower(Setup& setup, Type& type, const Reader& reader) {
  auto* dexterity = type.parts.find<Dexterity>();
  if (dexterity == nullptr) return reader.reject("needs a 'hands' part");
  dexterity->drops_on_press = false;
  constexpr Range speeds{0, ProjectileType::max_speed};
  const TickRate rate = setup.world.rate();
  type.parts.emplace<Thrower>(
      static_cast<ProjectileTypeId>(
          reader["projectile"].reference(setup.content.directory("projectile")).value_or(0)),
      rate.ticks(reader["tap"].number(duration_range, 0.15)),
      rate.ticks(reader["full"].number(interval_range, 1)), reader["least_speed"].number(speeds, 3),
      reader["full_speed"].number(speeds, 24));
}

}  // namespace

void add_throwing(Setup& setup) {
  World& world = setup.world;
  world.declare<Windup>(has_part<Thrower>);
  world.declare<Flight>(has_part<Item>);
  setup.catalog.assign(Role::arc_start, key_of<Flight>());
  setup.catalog.meters.push_back({key_of<Windup>("windup_start"), key_of<Windup>("windup_full"),
                                  Meter::Kind::wind_up, "Release to throw", Emphasis::highlight});
  world.observe<Spawned, Flight>(fly_on);
  declare_cue(world, throw_cue, "throw");
  world.observe<ItemEvent>(follow_item);
  world.before_despawn(end_windup);
  world.observe<Teleported>([](World& changed, auto& event) { end_flight(changed, event.id); });
  const auto cancel_throw = [](World& changed, auto& event) { changed.remove<Windup>(event.id); };
  world.observe<Departed>(cancel_throw);
  world.observe<Disconnected>(cancel_throw);
  world.write_resource<PickupBans>().any.push_back(in_flight);
  add_property(world, "in_flight",
               {[](const World& seen, EntityId id) { return Value{in_flight(seen, id)}; }});
  setup.each_part("thrower",
                  [&](Type& type, const Reader& part) { read_thrower(setup, type, part); });

  if (std::ranges::any_of(world.types(),
                          [](const Type& type) { return type.part<Thrower>() != nullptr; }))
    setup.catalog.button_hints.push_back({Button::drop, true, "throw"});

  setup.update.add({.name = "throwing.wind_up",
                    .sets = {sets::inputs},
                    .after = {"hands.select"},
                    .before = {"hands.drop"},
                    .run_alone = wind_up});
  setup.update.add({.name = "throwing.fly", .sets = {sets::projectiles}, .run_alone = fly_items});
}

}  // namespace patina

#include "server/mechanics/rust/rust.hpp"

#include "server/game/items/moves.hpp"
#include "server/game/properties.hpp"
#include "server/game/stats/stats.hpp"
#include "server/game/transactions/stacks.hpp"

namespace patina {
namespace {

void check_rust(World& world, EntityId item);

// Starts or pauses the count, to match where the item now is.
void keep_count(World& world, EntityId item) {
  const auto* rustable = world.part<Rustable>(item);
  if (rustable == nullptr) return;
  const bool counts =
      on_ground(world, item) != nullptr && !has_condition(world, item, rustable->rusty);
  auto& time = world.write<GroundTime>(item);
  if (counts != (time.since != Tick::never)) {
    time.counted = time.total(world.now());
    time.since = counts ? world.now() : Tick::never;
  }
  const Tick due = time.since + (rustable->after_ticks - time.counted - 1);
  if (counts) time.alarm.set(world, due, {item, check_rust});
}

void turn_rusty(World& world, EntityId item) {
  const Rustable& rustable = *world.part<Rustable>(item);
  auto& time = world.write<GroundTime>(item);
  time = {rustable.after_ticks, Tick::never, time.alarm};
  set_condition(world, item, rustable.rusty, true);
}

// Runs at the end of a tick, so that tick counts.
void check_rust(World& world, EntityId item) {
  auto& time = world.write<GroundTime>(item);
  time.alarm.note_ring(world.now());
  if (time.since != Tick::never &&
      time.total(world.now() + 1) >= world.part<Rustable>(item)->after_ticks) {
    turn_rusty(world, item);
  } else {
    keep_count(world, item);
  }
}

void set_count(World& world, EntityId item, Ticks ticks) {
  auto& time = world.write<GroundTime>(item);
  time = {ticks, Tick::never, time.alarm};
  if (ticks >= world.part<Rustable>(item)->after_ticks) turn_rusty(world, item);
  keep_count(world, item);
}

// A merge keeps the higher count, so that it never cleans rust.
void keep_higher_count(World& world, EntityId from, EntityId into) {
  const auto ticks_of = [&](EntityId item) {
    const auto* time = world.find<GroundTime>(item);
    return time != nullptr ? time->total(world.now()) : 0;
  };
  if (ticks_of(from) > ticks_of(into)) set_count(world, into, ticks_of(from));
}

void follow_condition(World& world, const ConditionChanged& change) {
  const auto* rustable = world.part<Rustable>(change.id);
  if (rustable == nullptr || change.condition != rustable->rusty) return;
  if (change.on) keep_count(world, change.id);
  if (!change.on) set_count(world, change.id, 0);
}

std::optional<Value> ground_seconds(const World& world, EntityId item) {
  if (world.part<Item>(item) == nullptr) return std::nullopt;
  const auto* time = world.find<GroundTime>(item);
  return time != nullptr ? world.rate().seconds(time->total(world.now())) : 0;
}

Result<> set_ground_seconds(World& world, EntityId item, const Value& value) {
  if (world.part<Rustable>(item) == nullptr) {
    return fail("{} has no 'rustable' part", world.type_of(item).name);
  }
  return number_in(value, duration_range).map([&](double seconds) {
    set_count(world, item, world.rate().ticks(seconds));
  });
}

void read_rustable(Setup& setup, Type& type, const Reader& reader, Condition rusty) {
  if (type.part<Item>() == nullptr) return reader.reject("only an item can rust");
  const Ticks after = setup.world.rate().ticks(reader["after"].number(interval_range, 5));
  type.parts.emplace<Rustable>(after, rusty.key);
  double& multiplier = rusty.modifiers["cooldown"].multiplier;
  multiplier = reader["cooldown_multiplier"].number({1, Modifier::max_multiplier},
                                                    std::max(multiplier, 1.0));
  if (reader["color"]) rusty.color = reader["color"].color();
  set_variant(setup, type, rusty);
  setup.look(type).countdown = {GroundTime::fields().back().key, static_cast<double>(after),
                                rusty.label};
}

}  // namespace

void add_rust(Setup& setup) {
  World& world = setup.world;
  world.declare<GroundTime>(has_part<Rustable>);
  world.observe<Spawned>([](World& changed, auto& event) { keep_count(changed, event.id); });
  world.observe<ItemEvent>([](World& changed, auto& event) { keep_count(changed, event.item); });
  world.observe<ConditionChanged>(follow_condition);
  on_merge(world, keep_higher_count);
  add_property(world, "ground_seconds", {ground_seconds, set_ground_seconds});

  const Directory& conditions = setup.content.directory("condition");
  // The pack's own, or else the game's. A mod of base always means base's.
  const auto rusty_for = [&](const std::string& pack) -> Condition* {
    const auto number = conditions.find(
        "rusty", conditions.has(pack + ":rusty") ? pack : setup.content.root_pack());
    if (!number) return nullptr;
    Condition& rusty = condition_named(setup, setup.content.all("condition")[*number].name);
    rusty.needs_part = "rustable";
    return &rusty;
  };
  Condition* const of_the_game = rusty_for(setup.content.root_pack());
  const bool base_is_the_game = setup.content.root_pack() == default_game_pack;
  setup.each_part("rustable", [&](Type& type, const Reader& part) {
    const Condition* rusty = base_is_the_game ? of_the_game : rusty_for(part.pack());
    if (rusty == nullptr) return part.reject("needs a [condition.rusty] in the game's pack");
    read_rustable(setup, type, part, *rusty);
  });
}

}  // namespace patina

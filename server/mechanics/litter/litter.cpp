#include "server/mechanics/litter/litter.hpp"

#include <map>

#include "server/ecs/alarm.hpp"
#include "server/game/audits.hpp"
#include "server/game/cues.hpp"
#include "server/game/items/moves.hpp"
#include "server/game/items/produced.hpp"
#include "server/game/ledger/ledger.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/properties.hpp"
#include "server/game/stats/stats.hpp"
#include "server/game/transactions/stacks.hpp"

namespace patina {
namespace {

constexpr Key rust_away_cue{141};
constexpr Puff rust_puff{0.8F, {200, 96, 30}};

struct LitterRule {
  Ticks after_ticks = 0;
  Ticks warning_ticks = 0;  // For this long before its end, an item has the condition.
  std::string condition{};  // pack:id, or empty.
};

// A resource.
struct LitterRules {
  std::map<std::string, LitterRule> by_map;
};

// A tick counts if the item ends it on the ground. Nothing is done for it as the ticks pass.
struct Litter {
  bool is_litter = true;
  bool is_loot = false;      // Until somebody first takes it.
  Tick since = Tick::never;  // The first tick of this stay. Never while it is held, or is loot.
  std::string condition{};   // The one that it has been given, which a reload may take off the map.
  Alarm alarm{};

  static Fields fields() {
    return in_stacks(Stacking::ignored,
                     {field<&Litter::is_litter>(142, "is_litter", Audience::server),
                      field<&Litter::is_loot>(148, "is_untouched_loot", Audience::server),
                      field<&Litter::since>(143, "litter_since", Audience::server),
                      field<&Litter::condition>(144, "litter_condition", Audience::server)});
  }
};

const LitterRule* rule_of(const World& world) {
  const auto& rules = world.resource<LitterRules>().by_map;
  const auto found = rules.find(world.resource<OpenMap>().name);
  return found != rules.end() ? &found->second : nullptr;
}

// From the start of `tick` on. None while it is not counting.
std::optional<Ticks> ticks_left(const World& world, EntityId item, Tick tick) {
  const LitterRule* rule = rule_of(world);
  const auto* litter = world.find<Litter>(item);
  if (rule == nullptr || litter == nullptr || litter->since == Tick::never) return std::nullopt;
  return rule->after_ticks - (tick - litter->since);
}

void give_condition(World& world, EntityId item, const std::string& name) {
  const std::string before = world.get<Litter>(item).condition;
  if (before == name) return;
  world.write<Litter>(item).condition = name;
  for (const auto& [which, on] : {std::pair{before, false}, std::pair{name, true}}) {
    if (which.empty()) continue;
    // An item that has no room for another condition goes without the warning.
    if (const auto key = find_condition(world, which))
      std::ignore = set_condition(world, item, *key, on);
  }
}

void check_litter(World& world, EntityId item);

// Gives it the look for the start of `tick`, and waits for the next change.
void await_next_stage(World& world, EntityId item, Tick tick) {
  const auto left = ticks_left(world, item, tick);
  if (!left) return give_condition(world, item, "");
  const LitterRule& rule = *rule_of(world);
  const bool warns = *left <= rule.warning_ticks;
  give_condition(world, item, warns ? rule.condition : "");
  const Tick due = tick + (*left - (warns ? 0 : rule.warning_ticks) - 1);
  if (!world.get<Litter>(item).alarm.rings_by(due))
    world.write<Litter>(item).alarm.set(world, due, {item, check_litter});
}

// Runs at the end of a tick, so that tick counts.
void check_litter(World& world, EntityId item) {
  if (!world.has<Litter>(item)) return;
  world.write<Litter>(item).alarm.note_ring(world.now());
  const Tick next = world.now() + 1;
  if (ticks_left(world, item, next).value_or(1) <= 0) {
    if (carried_by(world, item).empty()) {
      show_cue(world, rust_away_cue, world.type_of(item).id, whereabouts(world, item));
      return despawn_by(world, item, "rust");
    }
    // What is stored stays, and so its bag must.
    world.write<Litter>(item).since = next;
  }
  await_next_stage(world, item, next);
}

void restart_count(World& world, EntityId item) {
  if (!world.has<Litter>(item)) return;
  const Tick since = on_ground(world, item) != nullptr ? world.now() : Tick::never;
  if (since == world.get<Litter>(item).since && !world.get<Litter>(item).is_loot) return;
  auto& litter = world.write<Litter>(item);
  litter.is_loot = false;
  litter.since = since;
  await_next_stage(world, item, world.now());
}

void mark(World& world, const Produced& event) {
  if (rule_of(world) == nullptr || !world.alive(event.item)) return;
  world.write<Litter>(event.item).is_loot = event.is_loot;
  if (!event.is_loot) restart_count(world, event.item);
}

// A load may have put it down, or its type may have been edited.
void resume_count(World& world, const Spawned& spawned) {
  const EntityId item = spawned.id;
  if (world.part<Item>(item) == nullptr) return world.remove<Litter>(item);
  const auto& litter = world.get<Litter>(item);
  const bool is_counting = litter.since != Tick::never;
  if (on_ground(world, item) == nullptr ? is_counting : !is_counting && !litter.is_loot)
    restart_count(world, item);
  await_next_stage(world, item, world.now());
}

// What was not litter must not come to rust away with a stack that was.
void follow_merge(World& world, EntityId from, EntityId into) {
  if (world.has<Litter>(from) || !world.has<Litter>(into)) return restart_count(world, into);
  give_condition(world, into, "");
  world.remove<Litter>(into);
}

void audit_litter(const World& world, Faults& faults) {
  for (const EntityId item : world.all_with<Litter>()) {
    if (world.get<Litter>(item).since != Tick::never && on_ground(world, item) == nullptr)
      faults.push_back(fmt::format("{} is held, and counts as litter", raw(item)));
  }
}

std::optional<Value> litter_seconds(const World& world, EntityId item) {
  const auto left = ticks_left(world, item, world.now());
  if (!left) return std::nullopt;
  return world.rate().seconds(std::max<Ticks>(*left, 0));
}

LitterRule read_rule(Setup& setup, const Reader& reader) {
  const TickRate rate = setup.world.rate();
  LitterRule rule{rate.ticks(reader["after"].number(interval_range)),
                  rate.ticks(reader["warning"].number(duration_range, 60))};
  if (!reader["condition"]) return rule;
  if (const auto number = reader["condition"].reference(setup.content.directory("condition")))
    rule.condition = setup.content.all("condition")[*number].name;
  return rule;
}

// Clients show the first tint that applies, and a type's own, such as its rust, come first.
void show_above_own_tints(Setup& setup, const Condition& condition) {
  if (!condition.color) return;
  for (TypeLook& look : setup.catalog.types) {
    if (look.tints.empty() || std::ranges::count(look.tints, condition.key, &Tint::key) > 0)
      continue;
    look.tints.insert(look.tints.begin(),
                      {condition.key, *condition.color, condition.label, condition.mark});
  }
}

}  // namespace

void add_litter(Setup& setup) {
  World& world = setup.world;
  world.declare<Litter>();
  declare_cue(world, rust_away_cue, "rust_away");
  world.observe<Produced>(mark);
  world.observe<Spawned, Litter>(resume_count);
  world.observe<ItemEvent>([](World& changed, auto& event) { restart_count(changed, event.item); });
  on_merge(world, follow_merge);
  add_audit(world, audit_litter);
  add_property(world, "litter_seconds", {litter_seconds});

  auto& rules = world.add_resource<LitterRules>().by_map;
  for (const Definition& map : setup.content.all("map")) {
    const Reader reader = setup.content.read(map)["litter"];
    if (!reader) continue;
    const LitterRule& rule = rules[map.name] = read_rule(setup, reader);
    if (!rule.condition.empty())
      show_above_own_tints(setup, condition_named(setup, rule.condition));
  }
  if (rules.empty()) return;
  setup.each_type("item", [&](Type& type, const Reader& /*whole*/) {
    setup.effect(type, rust_away_cue).puff = rust_puff;
  });
}

}  // namespace patina

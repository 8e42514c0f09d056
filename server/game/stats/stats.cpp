#include "server/game/stats/stats.hpp"

#include "common/text.hpp"
#include "server/game/properties.hpp"
#include "server/game/stats/condition_timers.hpp"
#include "server/game/stats/modifiers.hpp"

namespace patina {
namespace {

// Keeps any stack of multipliers finite.
constexpr double max_stat = 1e12;

struct TypeStats {
  std::map<std::string, double, std::less<>> bases;
  std::map<Key, Modifiers> variants;
};

struct StatRules {
  std::vector<std::string> stats;
  std::map<std::string, std::string> units;
  std::map<Key, Condition> conditions;
  std::vector<ModifierSource> sources;
  Directory names{"condition"};  // In the order of their keys.
};

const Modifiers* variant_of(const Scope& scope, EntityId id, Key condition) {
  const auto* own = scope.part<TypeStats>(id);
  if (own == nullptr) return nullptr;
  const auto found = own->variants.find(condition);
  return found != own->variants.end() ? &found->second : nullptr;
}

const double* base_of(const Scope& scope, EntityId id, std::string_view stat) {
  const auto* own = scope.part<TypeStats>(id);
  if (own == nullptr) return nullptr;
  const auto found = own->bases.find(stat);
  return found != own->bases.end() ? &found->second : nullptr;
}

void read_condition(Setup& setup, const Definition& definition) {
  const Reader reader = setup.content.read(definition);
  Condition condition{.label = reader["label"].label(definition.id()),
                      .modifiers = read_modifiers(setup, reader["modifiers"])};
  if (reader["color"]) condition.color = reader["color"].color();
  if (reader["duration"])
    condition.duration_ticks = setup.world.rate().ticks(reader["duration"].number(interval_range));
  if (reader["mark"]) condition.mark = reader["mark"].glyph();
  if (const auto done = declare_condition(setup, definition.name, std::move(condition)); !done)
    reader.reject(done.error());
}

Tint tint_of(const Condition& condition) {
  return {condition.key, *condition.color, condition.label, condition.mark};
}

void list_changes(const Condition& condition, const Modifiers& modifiers,
                  std::vector<StatChange>& changes) {
  for (const auto& [stat, modifier] : modifiers) {
    changes.push_back({condition.key, condition.label, stat, modifier.flat, modifier.multiplier});
  }
}

void publish_stats(Setup& setup) {
  const auto& rules = setup.world.resource<StatRules>();
  for (const auto& [key, condition] : rules.conditions) {
    list_changes(condition, condition.modifiers, setup.catalog.stat_changes);
  }
  for (const Type& type : setup.world.types()) {
    const auto* own = type.part<TypeStats>();
    TypeLook& look = setup.look(type);
    if (own == nullptr || !look.item) continue;
    for (const auto& [name, base] : own->bases) {
      look.stats.push_back({name, base, rules.units.contains(name) ? rules.units.at(name) : ""});
    }
    for (const auto& [key, modifiers] : own->variants) {
      list_changes(rules.conditions.at(key), modifiers, look.stat_changes);
    }
  }
}

Result<> switch_condition(World& world, EntityId id, Key condition, bool on) {
  if (has_condition(world, id, condition) == on) return {};
  const Condition& rule = world.resource<StatRules>().conditions.at(condition);
  if (on && !rule.needs_part.empty() && variant_of(world, id, condition) == nullptr) {
    return fail("{} cannot be {}: it has no '{}' part", world.type_of(id).name, rule.label,
                rule.needs_part);
  }
  auto& conditions = world.write<Conditions>(id);
  if (on && conditions.keys().size() == Conditions::max_count) {
    return fail("one entity can have {} conditions", Conditions::max_count);
  }
  conditions.set(condition, on);
  world.raise(ConditionChanged{id, condition, on});
  return {};
}

}  // namespace

void Modifier::add(const Modifier& other) {
  flat += other.flat;
  multiplier = std::min(multiplier * other.multiplier, max_stat);
}

void require_stat(Setup& setup, const std::string& name, const Reader& reader) {
  setup.finally([&stats = setup.world.resource<StatRules>().stats, name, reader] {
    if (std::ranges::count(stats, name) == 0)
      reader.reject("unknown stat" + did_you_mean(name, stats));
  });
}

Modifiers read_modifiers(Setup& setup, const Reader& table) {
  Modifiers modifiers;
  for (const auto& [name, reader] : table.members()) {
    if (!reader) continue;
    const double multiplier = reader["multiplier"].number({0, Modifier::max_multiplier}, 1);
    modifiers[name] = {reader["flat"].number({-max_stat, max_stat}, 0), multiplier};
    require_stat(setup, name, reader);
  }
  return modifiers;
}

void add_modifier_source(World& world, ModifierSource source) {
  world.write_resource<StatRules>().sources.push_back(source);
}

void observe_stats(World& world, void (*update)(World&, EntityId)) {
  const auto observer = [update](World& changed, const auto& event) { update(changed, event.id); };
  world.observe<ConditionChanged>(observer);
  world.observe<ModifiersChanged>(observer);
}

bool Conditions::has(Key condition) const { return std::ranges::binary_search(keys(), condition); }

void Conditions::store(std::span<const Key> keys) {
  if (keys.size() > few_.size()) {
    many_ = std::make_unique<std::vector<Key>>(keys.begin(), keys.end());
    return;
  }
  std::ranges::copy(keys, few_.begin());
  few_count_ = static_cast<std::uint16_t>(keys.size());
  many_.reset();
}

void Conditions::set(Key condition, bool on) {
  if (has(condition) == on) return;
  if (keys().empty()) return store({&condition, 1});
  std::vector<Key> changed(keys().begin(), keys().end());
  const auto place = std::ranges::lower_bound(changed, condition);
  on ? changed.insert(place, condition) : changed.erase(place);
  store(changed);
}

void Conditions::pack(Bundle& bundle) const {
  for (const Key key : keys()) bundle.set(key, true);
}

void Conditions::assign(const Bundle& own) {
  store({});
  for (const auto& [key, value] : own.entries()) set(key, !is_zero(value));
}

Result<> declare_condition(Setup& setup, const std::string& name, Condition condition) {
  const auto key = setup.world.add_key<Conditions>(name, false);
  PATINA_TRY(key);
  condition.key = *key;
  if (condition.color) setup.catalog.tints.push_back(tint_of(condition));
  auto& rules = setup.world.write_resource<StatRules>();
  rules.conditions.emplace(*key, std::move(condition));
  rules.names.add(name);
  add_property(setup.world, name,
               {[key = *key](const World& world, EntityId id) {
                  return Value{has_condition(world, id, key)};
                },
                [key = *key](World& world, EntityId id, const Value& on) {
                  return set_condition(world, id, key, std::get<bool>(on));
                }});
  return {};
}

const std::vector<std::string>& stat_names(const Scope& scope) {
  return scope.resource<StatRules>().stats;
}

Result<Key> find_condition(const Scope& scope, std::string_view name) {
  const auto& rules = scope.resource<StatRules>();
  return rules.names.find(name).map([&](std::size_t number) {
    return std::next(rules.conditions.begin(), static_cast<std::ptrdiff_t>(number))->first;
  });
}

void declare_stat(Setup& setup, const std::string& stat_name, std::string unit) {
  auto& rules = setup.world.write_resource<StatRules>();
  rules.stats.push_back(stat_name);
  rules.units[stat_name] = std::move(unit);
  add_property(setup.world, stat_name,
               {[stat_name](const World& world, EntityId id) -> std::optional<Value> {
                 if (base_of(world, id, stat_name) == nullptr) return std::nullopt;
                 return stat(world, id, stat_name);
               }});
}

void set_base(Type& type, std::string_view stat, double base) {
  type.parts.find_or_add<TypeStats>().bases[std::string(stat)] = base;
}

Condition& condition_named(Setup& setup, std::string_view name) {
  const Result<Key> key = setup.world.keys().find(name);
  PATINA_ASSERT(key);
  return setup.world.write_resource<StatRules>().conditions.at(*key);
}

void set_variant(Setup& setup, Type& type, const Condition& variant) {
  type.parts.find_or_add<TypeStats>().variants[variant.key] = variant.modifiers;
  if (variant.color) setup.look(type).tints.push_back(tint_of(variant));
}

void add_stats(Setup& setup) {
  setup.world.declare<Conditions>();
  setup.world.add_resource<StatRules>();
  add_modifiers(setup);
  add_condition_timers(setup);
  for (const Definition& definition : setup.content.all("condition")) {
    read_condition(setup, definition);
  }
  setup.finally([&setup] { publish_stats(setup); });
}

double stat(const Scope& scope, EntityId id, std::string_view stat) {
  const double* base = base_of(scope, id, stat);
  return stat_from(scope, id, stat, base != nullptr ? *base : 0);
}

// Modifiers combine in a fixed order, so the order of their arrival cannot change the rounding.
double stat_from(const Scope& scope, EntityId id, std::string_view stat, double base) {
  const auto& rules = scope.resource<StatRules>();
  Modifier total{base};
  if (const auto* conditions = scope.find<Conditions>(id)) {
    for (const Key key : conditions->keys()) {
      const Modifiers* modifiers = variant_of(scope, id, key);
      if (modifiers == nullptr) modifiers = &rules.conditions.at(key).modifiers;
      if (const auto found = modifiers->find(stat); found != modifiers->end())
        total.add(found->second);
    }
  }
  add_own_modifiers(scope, id, stat, total);
  for (const ModifierSource source : rules.sources) source(scope, id, stat, total);
  return std::clamp(total.flat * total.multiplier, 0.0, max_stat);
}

bool has_stat(const Scope& scope, EntityId id, std::string_view stat) {
  return base_of(scope, id, stat) != nullptr;
}

bool has_condition(const Scope& scope, EntityId id, Key condition) {
  const auto* conditions = scope.find<Conditions>(id);
  return conditions != nullptr && conditions->has(condition);
}

Result<> set_condition(World& world, EntityId id, Key condition, bool on) {
  if (on) {
    return set_condition_for(world, id, condition,
                             world.resource<StatRules>().conditions.at(condition).duration_ticks);
  }
  time_condition(world, id, condition, 0);
  return switch_condition(world, id, condition, false);
}

Result<> set_condition_for(World& world, EntityId id, Key condition, Ticks ticks) {
  PATINA_TRY(switch_condition(world, id, condition, true));
  time_condition(world, id, condition, ticks);
  return {};
}

}  // namespace patina

#include "server/game/properties.hpp"

#include <algorithm>
#include <array>

#include "common/text.hpp"

namespace patina {
namespace {

std::optional<Value> get_field(Key key, bool needs_component, const World& world, EntityId id) {
  const KeyInfo& info = world.keys().info(key);
  if (needs_component && !info.store->has(id)) return std::nullopt;
  Bundle state;
  info.store->pack(id, info.audience, state);
  return state.find(key) != nullptr ? *state.find(key) : info.zero;
}

Result<> set_field(Key key, World& world, EntityId id, const Value& value) {
  const KeyInfo& info = world.keys().info(key);
  if (const auto* text = std::get_if<std::string>(&value);
      text != nullptr && (text->size() > Bundle::max_text_bytes || printable(*text) != *text)) {
    return fail("it must be one line of at most {} bytes", Bundle::max_text_bytes);
  }
  if (info.field->range &&
      (std::holds_alternative<std::int64_t>(value) || std::holds_alternative<double>(value))) {
    PATINA_TRY(number_in(value, *info.field->range));
  }
  Bundle state;
  info.store->pack(id, Audience::server, state);
  state.set(key, value);
  world.assign(*info.store, id, &state);
  return {};
}

// A key that types start with is a field of those types alone. Any other reads as zero while
// absent.
Property key_property(const World& declared, Key key) {
  const bool of_some_types = std::ranges::any_of(
      declared.types(), [&](const Type& type) { return type.initial.find(key) != nullptr; });
  return {std::bind_front(get_field, key, of_some_types)};
}

// These are not reserved: where a pack has a condition or a component of the same name, the name
// means that.
void yield_unreserved_names(Properties& properties) {
  constexpr std::array unreserved{
      "blast_damage",  "blast_radius", "carry_capacity", "damage_taken", "fuse",
      "inaccuracy",    "knockback",    "magazine",       "max_health",   "projectile_speed",
      "quantity",      "range",        "reach",          "resist_blast", "resist_blunt",
      "resist_pierce", "resist_slash", "spread",         "swap",         "weight"};
  for (const auto& [name, property] : properties.by_name) {
    const std::string short_name = lower_case(without_pack(name));
    if (name.find(':') != std::string::npos && std::ranges::count(unreserved, short_name) > 0)
      properties.by_name[short_name] = property;
  }
}

}  // namespace

void add_field_properties(World& world) {
  yield_unreserved_names(world.write_resource<Properties>());
  for (const auto& [key, info] : world.keys().all()) {
    if (info.field == nullptr || !info.field->is_settable) continue;
    add_property(world, info.name,
                 {std::bind_front(get_field, key, true), std::bind_front(set_field, key)});
  }
}

Result<Property> find_property(const World& world, const std::string& name) {
  const auto& properties = world.resource<Properties>().by_name;
  if (properties.contains(name)) return properties.at(name);
  const auto key = world.keys().find(name);
  if (key) {
    const KeyInfo& info = world.keys().info(*key);
    if (properties.contains(info.name)) return properties.at(info.name);
    if (info.store != nullptr) return key_property(world, *key);
  } else if (!key.error().starts_with("unknown")) {
    return fail("{}", key.error());
  }
  std::vector<std::string> names;
  names.reserve(properties.size());
  for (const auto& [known, property] : properties) {
    names.push_back(without_pack(known));
    if (lower_case(known) == lower_case(name) || names.back() == name) return property;
  }
  return fail("unknown field '{}'{}", name, did_you_mean(name, names));
}

Result<Property> find_world_property(const World& world, const std::string& name) {
  const auto key = world.keys().find(name);
  PATINA_TRY(key);
  const KeyInfo& info = world.keys().info(*key);
  if (info.store == nullptr) return fail("unknown field '{}'", name);
  if (!info.store->component_class()) return find_property(world, info.name);
  return key_property(world, *key);
}

}  // namespace patina

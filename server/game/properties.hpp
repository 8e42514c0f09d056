// The fields that people read and set by name. Any Bundle key can be read without one of these;
// they are for values that are worked out, and for all that may be set.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "server/content/reader.hpp"
#include "server/ecs/world.hpp"

namespace patina {

struct Property {
  // None where the entity has no such field.
  std::function<std::optional<Value>(const World&, EntityId)> get{};
  // Empty if it is read-only. Called only where `get` gives a value, and with one of its kind.
  std::function<Result<>(World&, EntityId, const Value&)> set{};
  // Whether `set` takes any number, though `get` gives a whole one where it can.
  bool takes_reals = false;
};

// What `show` tells of an entity beyond its fields: a name, and lines for a person to read.
using Details = std::vector<std::pair<std::string, std::vector<std::string>>>;

struct Properties {
  std::vector<void (*)(const World&, EntityId, Details&)> describers;
  std::map<std::string, Property, std::less<>> by_name;
  std::vector<std::pair<std::string, const Store*>> for_scripts;
};

// Lets mods look the component up by that name, and read its fields.
template <class Component>
void expose_to_scripts(World& world, std::string name) {
  world.write_resource<Properties>().for_scripts.emplace_back(std::move(name),
                                                              &world.store_of<Component>());
}

inline void add_property(World& world, std::string name, Property property) {
  world.write_resource<Properties>().by_name.emplace(std::move(name), std::move(property));
}

// For every field that is declared as settable, and has no property of its own.
void add_field_properties(World& world);

// The property of that name, or else the Bundle key. The name may leave out the pack.
Result<Property> find_property(const World& world, const std::string& name);
// The same for `the_world`, which has only Bundle keys.
Result<Property> find_world_property(const World& world, const std::string& name);

// For a `set` that is given an integer or a real.
inline Result<double> number_in(const Value& value, Range range) {
  const auto* whole = std::get_if<std::int64_t>(&value);
  const double number = whole != nullptr ? static_cast<double>(*whole) : std::get<double>(value);
  if (number >= range.min && number <= range.max) return number;
  return fail("{} is out of range: give {} to {}", number, range.min, range.max);
}

// A number that is one member of a component, and may be set within the range for that entity.
template <auto member>
Property number_property(Range (*range_for)(const World&, EntityId)) {
  using Pointer = MemberPointer<decltype(member)>;
  return {[](const World& world, EntityId id) -> std::optional<Value> {
            const auto* component = world.find<typename Pointer::Component>(id);
            if (component == nullptr) return std::nullopt;
            return static_cast<typename Pointer::Portable>(component->*member);
          },
          [range_for](World& world, EntityId id, const Value& value) {
            return number_in(value, range_for(world, id)).map([&](double number) {
              world.write<typename Pointer::Component>(id).*member =
                  static_cast<typename Pointer::Native>(number);
            });
          }};
}

}  // namespace patina

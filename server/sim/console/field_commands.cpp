#include "common/text.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/properties.hpp"
#include "server/sim/console/commands.hpp"

namespace patina {
namespace {

constexpr double expect_slack = 1e-6;
constexpr std::int64_t max_whole = std::int64_t{1} << 53U;

Json to_json(const World& world, const Bundle& bundle);

Json to_json(const World& world, const Value& value) {
  return std::visit(
      [&]<class Kind>(const Kind& held) -> Json {
        if constexpr (std::is_same_v<Kind, EntityId>) {
          return held == EntityId::none ? Json() : Json(raw(held));
        } else if constexpr (std::is_same_v<Kind, std::vector<Bundle>>) {
          Json list = Json::array();
          for (const Bundle& bundle : held) list.push_back(to_json(world, bundle));
          return list;
        } else {
          return held;
        }
      },
      value);
}

Json to_json(const World& world, const Bundle& bundle) {
  Json object = Json::object();
  for (const auto& [key, value] : bundle.entries()) {
    object[world.keys().info(key).name] = to_json(world, value);
  }
  return object;
}

// A key that types start with is a field of those types alone. Any other reads as zero while
// absent.
Property key_property(Key key) {
  return {[key](const World& world, EntityId id) -> std::optional<Value> {
    const auto starts_with_it = [&](const Type& type) { return type.initial.find(key) != nullptr; };
    if (!world.keys().info(key).store->has(id) &&
        std::ranges::any_of(world.types(), starts_with_it)) {
      return std::nullopt;
    }
    const Bundle state = world.bundle(id, Audience::server);
    return state.find(key) != nullptr ? *state.find(key) : world.keys().info(key).zero;
  }};
}

Result<Property> find_property(const World& world, const std::string& name) {
  const auto& properties = world.resource<Properties>().by_name;
  if (properties.contains(name)) return properties.at(name);
  const auto key = world.keys().find(name);
  if (key) {
    const KeyInfo& info = world.keys().info(*key);
    if (properties.contains(info.name)) return properties.at(info.name);
    if (info.store != nullptr) return key_property(*key);
  } else if (!key.error().starts_with("unknown")) {
    return fail("{}", key.error());
  }
  std::vector<std::string> names;
  names.reserve(properties.size());
  for (const auto& [known, property] : properties) names.push_back(without_pack(known));
  return fail("unknown field '{}'{}", name, did_you_mean(name, names));
}

struct Reading {
  EntityId who{};
  std::string name{};
  Property property{};
  Value value{};
};

// WHO FIELD
Result<Reading> read_field(const World& world, Words& words) {
  const auto who = words.entity(world);
  PATINA_TRY(who);
  const auto name = words.keyword("FIELD");
  PATINA_TRY(name);
  const auto property = find_property(world, *name);
  PATINA_TRY(property);
  const auto value = property->get(world, *who);
  if (!value) return fail("{} ({}) has no '{}'", raw(*who), world.type_of(*who).name, *name);
  return Reading{*who, *name, *property, *value};
}

// The last word, as a value of the same kind as `like`.
Result<Value> read_value(const World& world, Words& words, const Value& like) {
  const auto read = [&]() -> Result<Value> {
    if (std::holds_alternative<bool>(like)) return words.flag("VALUE");
    if (std::holds_alternative<double>(like)) return words.number("VALUE");
    if (std::holds_alternative<std::int64_t>(like))
      return words.whole("VALUE", -max_whole, max_whole);
    if (std::holds_alternative<std::string>(like)) return words.word("VALUE").map(&Word::text);
    if (!std::holds_alternative<EntityId>(like)) return fail("a list cannot be written as a VALUE");
    if (words.next_is("null") && words.word("null")) return EntityId::none;
    return words.entity(world, "VALUE");
  };
  Result<Value> value = read();
  PATINA_TRY(value);
  PATINA_TRY(words.finish());
  return value;
}

Result<Json> get(const World& world, Words& words) {
  const auto field = read_field(world, words);
  PATINA_TRY(field);
  PATINA_TRY(words.finish());
  return to_json(world, field->value);
}

Result<Json> set(World& world, Words& words) {
  const auto field = read_field(world, words);
  PATINA_TRY(field);
  if (!field->property.set) return fail("'{}' is read-only", field->name);
  const auto value = read_value(world, words, field->value);
  PATINA_TRY(value);
  if (const auto done = field->property.set(world, field->who, *value); !done) {
    return fail("{}: {}", field->name, done.error());
  }
  world.settle();
  const auto now = world.alive(field->who) ? field->property.get(world, field->who) : std::nullopt;
  return to_json(world, now.value_or(*value));
}

Result<Json> expect(const World& world, Words& words) {
  const auto field = read_field(world, words);
  PATINA_TRY(field);
  const Json actual = to_json(world, field->value);
  const bool numeric = actual.is_number() && !std::holds_alternative<EntityId>(field->value);
  const auto wanted = read_value(world, words, numeric ? Value{0.0} : field->value);
  PATINA_TRY(wanted);
  if (numeric ? std::abs(actual.get<double>() - std::get<double>(*wanted)) <= expect_slack
              : field->value == *wanted) {
    return actual;
  }
  const auto text = [](const Json& json) {
    return json.is_number_float() ? fmt::format("{}", json.get<double>())
                                  : json.dump(-1, ' ', false, Json::error_handler_t::replace);
  };
  return fail("'{}' of {} is {}, not {}", field->name, raw(field->who), text(actual),
              text(to_json(world, *wanted)));
}

Result<Json> show(const World& world, Words& words) {
  const auto who = words.entity(world);
  PATINA_TRY(who);
  PATINA_TRY(words.finish());
  Json shown = {{"id", raw(*who)}};
  for (const auto& [name, property] : world.resource<Properties>().by_name) {
    const auto value = property.get(world, *who);
    const auto short_key = world.keys().find(without_pack(name));
    const bool unique =
        short_key && !world.resource<Properties>().by_name.contains(without_pack(name));
    if (value) shown[unique ? without_pack(name) : name] = to_json(world, *value);
  }
  for (const EntityId item : carried_by(world, *who)) shown["items"].push_back(raw(item));
  shown["bundle"] = to_json(world, world.bundle(*who, Audience::server));
  return shown;
}

}  // namespace

void add_field_commands(Console& console, World& world) {
  add_property(world, "type",
               {[](const World& seen, EntityId id) { return Value{seen.type_of(id).name}; }});
  add_property(world, "label", {[](const World& seen, EntityId id) {
                 return Value{seen.resource<Catalog>().type(seen.type_of(id).id).label};
               }});
  const auto add = [&](const char* usage, const char* summary, auto handler) {
    console.add(usage, summary, std::bind_front(handler, std::ref(world)));
  };
  add("get WHO FIELD", "reads a field", get);
  add("set WHO FIELD VALUE", "changes a field", set);
  add("expect WHO FIELD VALUE", "fails unless the field has that value", expect);
  add("show WHO", "gives every field, and the Bundle", show);
}

}  // namespace patina

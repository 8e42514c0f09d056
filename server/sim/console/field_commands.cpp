#include "common/text.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/properties.hpp"
#include "server/sim/console/commands.hpp"

namespace patina {
namespace {

constexpr double expect_slack = 1e-6;
constexpr std::int64_t max_whole = std::int64_t{1} << 53U;

Json to_json(const Bundle& element, const Fields& fields);

// `elements` names the fields in a list.
Json to_json(const Value& value, const Fields& elements = {}) {
  return std::visit(
      [&]<class Kind>(const Kind& held) -> Json {
        if constexpr (std::is_same_v<Kind, EntityId>) {
          return held == EntityId::none ? Json() : Json(raw(held));
        } else if constexpr (std::is_same_v<Kind, std::vector<Bundle>>) {
          Json list = Json::array();
          for (const Bundle& bundle : held) list.push_back(to_json(bundle, elements));
          return list;
        } else {
          return held;
        }
      },
      value);
}

Json to_json(const Bundle& element, const Fields& fields) {
  Json object = Json::object();
  for (const auto& [key, value] : element.entries()) {
    const auto field = std::ranges::find(fields, key, &Field::key);
    object[field != fields.end() ? std::string(field->name) : std::to_string(raw(key))] =
        to_json(value);
  }
  return object;
}

Json bundle_of(const World& world, EntityId id) {
  Json object = Json::object();
  const Bundle bundle = world.bundle(id, Audience::server);
  for (const auto& [key, value] : bundle.entries()) {
    const KeyInfo& info = world.keys().info(key);
    const auto field = std::ranges::find(info.store->fields(), key, &Field::key);
    const bool is_list = field != info.store->fields().end() && field->elements != nullptr;
    object[info.name] = to_json(value, is_list ? field->elements() : Fields());
  }
  return object;
}

// `world` means the world as a whole. What an older save has named so takes quotes.
Result<EntityId> read_subject(const World& world, Words& words) {
  if (!words.next_is("world")) return words.entity(world);
  return words.word("WHO").map([](const Word&) { return the_world; });
}

struct Reading {
  EntityId who{};
  std::string name{};
  Property property{};
  Value value{};
};

// WHO FIELD
Result<Reading> read_field(const World& world, Words& words) {
  const auto who = read_subject(world, words);
  PATINA_TRY(who);
  const auto name = words.keyword("FIELD");
  PATINA_TRY(name);
  const auto property =
      *who == the_world ? find_world_property(world, *name) : find_property(world, *name);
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
  return to_json(field->value);
}

Result<Json> set(World& world, Words& words) {
  const auto field = read_field(world, words);
  PATINA_TRY(field);
  if (!field->property.set) return fail("'{}' is read-only", field->name);
  const auto value =
      read_value(world, words, field->property.takes_reals ? Value{0.0} : field->value);
  PATINA_TRY(value);
  if (const auto done = field->property.set(world, field->who, *value); !done) {
    return fail("{}: {}", field->name, done.error());
  }
  world.settle();
  const auto now = world.alive(field->who) ? field->property.get(world, field->who) : std::nullopt;
  return to_json(now.value_or(*value));
}

Result<Json> expect(const World& world, Words& words) {
  const auto field = read_field(world, words);
  PATINA_TRY(field);
  Json actual = to_json(field->value);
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
              text(to_json(*wanted)));
}

Result<Json> show(const World& world, Words& words) {
  const auto who = read_subject(world, words);
  PATINA_TRY(who);
  PATINA_TRY(words.finish());
  if (*who == the_world) return Json{{"bundle", bundle_of(world, the_world)}};
  Json shown = {{"id", raw(*who)}};
  for (const auto& [name, property] : world.resource<Properties>().by_name) {
    const auto value = property.get(world, *who);
    const auto short_key = world.keys().find(without_pack(name));
    const bool unique =
        short_key && !world.resource<Properties>().by_name.contains(without_pack(name));
    if (value) shown[unique ? without_pack(name) : name] = to_json(*value);
  }
  for (const EntityId item : carried_by(world, *who)) shown["items"].push_back(raw(item));
  Details details;
  for (const auto describe : world.resource<Properties>().describers)
    describe(world, *who, details);
  for (const auto& [name, lines] : details) shown[name] = lines;
  shown["bundle"] = bundle_of(world, *who);
  return shown;
}

}  // namespace

void add_identity_properties(World& world) {
  add_property(world, "type",
               {[](const World& seen, EntityId id) { return Value{seen.type_of(id).name}; }});
}

void add_field_commands(Console& console, World& world) {
  const auto add = [&](const char* usage, const char* summary, auto handler) {
    console.add_input(usage, summary, std::bind_front(handler, std::ref(world)));
  };
  add("get WHO FIELD", "reads a field", get);
  add("set WHO FIELD VALUE", "changes a field", set);
  add("expect WHO FIELD VALUE", "fails unless the field has that value", expect);
  add("show WHO", "gives every field, and the Bundle", show);
}

}  // namespace patina

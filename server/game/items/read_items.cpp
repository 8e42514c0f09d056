#include "server/game/items/read_items.hpp"

#include <limits>

#include "common/input.hpp"
#include "common/text.hpp"
#include "server/game/items/unmatched_names.hpp"

namespace patina {
namespace {

constexpr std::size_t max_tags = 32;
// Of a full stack, so that no sum of weights can overflow.
constexpr double max_kilograms = 100'000;

using Anchor = std::array<float, 3>;

std::string read_word(const Reader& reader) {
  std::string word = lower_case(reader.text());
  if (const auto valid = check_id(word); !valid && reader) reader.reject(valid.error());
  return word;
}

Footprint read_sides(const Reader& reader) {
  const auto sides = reader.tuple(2);
  return {sides[0].whole(1, Capacity::max_grid_side), sides[1].whole(1, Capacity::max_grid_side)};
}

Item read_item(const Reader& type) {
  Item item;
  if (type["footprint"]) item.footprint = read_sides(type["footprint"]);
  if (const Reader carry = type["carry"]) {
    item.carry_group = read_word(carry["group"]);
    item.carry_limit = carry["limit"].whole(1, Input::max_slots, 1);
  }
  ItemTraits& traits = item.traits;
  traits.stack = type["stack"].whole(1, ItemTraits::max_stack, 1);
  traits.weight = to_milligrams(type["weight"].number({0, max_kilograms / traits.stack}, 0));
  traits.tags = read_tags(type["tags"]);
  if (type["wearable"]) traits.worn_on = read_word(type["wearable"]["slot"]);
  return item;
}

Anchor read_anchor(const Reader& reader, Anchor anchor) {
  if (!reader) return anchor;
  const auto metres = reader.tuple(3);
  for (std::size_t axis = 0; axis < anchor.size(); ++axis)
    anchor[axis] = static_cast<float>(metres[axis].number({-100, 100}));
  return anchor;
}

// On a figure of a person's size.
Anchor usual_anchor(std::string_view slot) {
  if (slot == "head") return {0, 0, 1.55F};
  if (slot == "body") return {0.14F, 0, 0.72F};
  if (slot == "back") return {-0.42F, 0, 0.72F};
  if (slot == "feet") return {0.1F, 0, 0};
  return {0, -0.36F, 0.5F};
}

// A slot's name, or a table with more. Several may take the same things, as for two rings.
void read_equipment(Type& type, const Reader& list) {
  std::map<std::string, int> counts;
  for (const Reader& entry : list.list(Compartment::max_count)) {
    const std::string name = read_word(entry.is_text() ? entry : entry["slot"]);
    Compartment slot{.kind = Compartment::Kind::equipment,
                     .name = fmt::format("equipment.{}.{}", name, ++counts[name]),
                     .label = name,
                     .slots = 1,
                     .accepts = {name},
                     .anchor = usual_anchor(name)};
    if (!entry.is_text()) {
      slot.label = entry["label"].label(name);
      slot.anchor = read_anchor(entry["at"], slot.anchor);
    }
    add_compartment(type, std::move(slot), entry);
  }
}

// Calls `read` for each table in it, which `false` takes away.
void read_named(Type& type, const Reader& whole, std::string_view key,
                Compartment (*read)(const Reader&)) {
  if (!whole[key]) return;
  for (const auto& [name, reader] : whole[key].members()) {
    if (!reader) continue;
    if (const auto valid = check_id(name); !valid) reader.reject(valid.error());
    Compartment compartment = read(reader);
    compartment.name = fmt::format("{}.{}", key, name);
    compartment.label = reader["label"].label(name);
    add_compartment(type, std::move(compartment), reader);
  }
}

Compartment read_mount(const Reader& reader) {
  return {.kind = Compartment::Kind::mount,
          .slots = 1,
          .accepts = read_tags(reader["accepts"]),
          .rejects = read_tags(reader["rejects"]),
          .anchor = read_anchor(reader["at"], {0.1F, 0, 0.1F})};
}

void read_holder(Setup& setup, Type& type, const Reader& reader) {
  if (const Reader inventory = reader["inventory"])
    add_compartment(type, read_container(inventory), inventory);
  read_named(type, reader, "containers", read_container);
  if (reader["equipment"]) read_equipment(type, reader["equipment"]);
  read_named(type, reader, "mounts", read_mount);
  if (type.part<Capacity>() != nullptr) forbid_stacking(setup, type, "what holds things");
}

// Once every feature has had its say.
void publish(Setup& setup) {
  const bool is_plain_game = std::ranges::none_of(setup.world.types(), [](const Type& type) {
    const auto* item = type.part<Item>();
    return item != nullptr && (item->traits.stack > 1 || item->traits.weight > 0);
  });
  for (Type& type : setup.world.types()) {
    TypeLook& look = setup.look(type);
    if (const auto* item = type.part<Item>()) look.traits = item->traits;
    auto* capacity = type.parts.find<Capacity>();
    if (capacity == nullptr) continue;
    capacity->is_plain = is_plain_game && capacity->compartments.size() == 1;
    look.slots = capacity->slots;
    look.grid_columns = capacity->columns;
    look.compartments = capacity->compartments;
  }
}

}  // namespace

std::vector<std::string> read_tags(const Reader& list) {
  std::vector<std::string> tags;
  if (!list) return tags;
  for (const Reader& tag : list.text_or_list(max_tags)) tags.push_back(read_word(tag));
  return tags;
}

std::optional<TypeId> read_item_type(Setup& setup, const Reader& name) {
  const auto number = name.reference(setup.content.directory("type"));
  if (!number) return std::nullopt;
  if (setup.world.types()[*number].part<Item>() != nullptr) return static_cast<TypeId>(*number);
  name.reject("must be an item");
  return std::nullopt;
}

Compartment read_container(const Reader& reader) {
  Compartment container{.accepts = read_tags(reader["accepts"]),
                        .rejects = read_tags(reader["rejects"])};
  if (reader["max_weight"])
    container.max_weight = to_milligrams(reader["max_weight"].number({0.001, 1e9}));
  if (!reader["grid"]) {
    container.slots = reader["slots"].whole(1, Input::max_slots);
    return container;
  }
  if (reader["slots"]) reader["slots"].reject("cannot be given beside a grid");
  const auto [columns, rows] = read_sides(reader["grid"]);
  container.slots = columns * rows;
  container.columns = columns;
  return container;
}

void add_compartment(Type& type, Compartment compartment, const Reader& reader) {
  auto& capacity = type.parts.find_or_add<Capacity>();
  std::vector<Compartment>& all = capacity.compartments;
  if (compartment.name.empty()) {
    capacity.slots = compartment.slots;
    capacity.columns = compartment.columns;
  } else if (all.empty()) {
    all.emplace_back();
  }
  const int first = all.empty() ? 0 : all.back().first + all.back().slots;
  constexpr int max_slots = std::numeric_limits<Slot>::max();
  if (all.size() == Compartment::max_count || first + compartment.slots > max_slots) {
    return reader.reject(
        fmt::format("is too much for {}: the limits are {} compartments and {} slots", type.name,
                    Compartment::max_count, max_slots));
  }
  compartment.first = static_cast<Slot>(first);
  capacity.has_gear = capacity.has_gear || compartment.is_gear();
  all.push_back(std::move(compartment));
}

void forbid_stacking(Setup& setup, Type& type, std::string_view why) {
  auto* item = type.parts.find<Item>();
  if (item == nullptr || std::exchange(item->traits.stack, 1) == 1) return;
  setup.content.read(setup.content.all("type")[raw(type.id)])["stack"].skip(
      fmt::format("is left out: {} never stacks", why));
}

void read_items(Setup& setup) {
  setup.each_type("item", [&](Type& type, const Reader& reader) {
    setup.look(type).item = true;
    setup.look(type).footprint = type.parts.emplace<Item>(read_item(reader)).footprint;
  });
  setup.each_type("", [&](Type& type, const Reader& reader) { read_holder(setup, type, reader); });
  setup.finally([&setup] { publish(setup); });
  setup.finally([&setup] { warn_of_unmatched_names(setup); });
}

}  // namespace patina

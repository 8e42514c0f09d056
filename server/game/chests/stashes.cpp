#include "server/game/chests/stashes.hpp"

#include "server/game/items/inventory.hpp"
#include "server/game/items/moves.hpp"
#include "server/game/items/read_items.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

// A part.
struct Stash {
  TypeId storage{};
};

// No pack can define this name.
std::string storage_name(const std::string& stash) { return stash + "/storage"; }

// Null for a character that can hold nothing.
const Compartment* compartment_for(const World& world, EntityId who, const Stash& stash) {
  const auto* capacity = world.part<Capacity>(who);
  if (capacity == nullptr) return nullptr;
  const ItemTraits& traits = world.type(stash.storage).part<Item>()->traits;
  const auto found = std::ranges::find_if(
      capacity->compartments, [&](const Compartment& own) { return own.takes(traits); });
  return found != capacity->compartments.end() ? &*found : nullptr;
}

// What a removed character had stashed is dropped, as all else that it had is.
void drop_stashes(World& world, EntityId character) {
  while (belongings_of(world, character).size() < carried_by(world, character).size())
    world.despawn(carried_by(world, character).back());
}

void remove_if_stray(World& world, const Spawned& spawned) {
  const auto* item = world.part<Item>(spawned.id);
  if (item != nullptr && item->traits.is_stash && on_ground(world, spawned.id) != nullptr)
    world.despawn(spawned.id);
}

void read_stash(Setup& setup, Type& type, const Reader& reader) {
  const auto number = setup.content.directory("type").find(storage_name(type.name));
  if (!number) return reader.reject("belongs on an object");
  Type& storage = setup.world.types()[*number];
  ItemTraits& traits = storage.parts.find<Item>()->traits;
  traits.is_stash = true;
  traits.worn_on = type.name;
  add_compartment(storage, read_container(reader), reader);
  type.parts.emplace<Stash>(storage.id);
  setup.look(storage).label = setup.look(type).label;
  setup.look(type).storage = storage.id;

  for (Type& character : setup.world.types()) {
    if (setup.section_of(character) != "character" || character.part<Capacity>() == nullptr)
      continue;
    add_compartment(character,
                    {.kind = Compartment::Kind::stash,
                     .name = "stash." + type.name,
                     .slots = 1,
                     .accepts = {type.name}},
                    reader);
  }
}

}  // namespace

EntityId storage_of(const World& world, EntityId who, EntityId container) {
  const auto* stash = world.part<Stash>(container);
  if (stash == nullptr) return container;
  const Compartment* compartment = compartment_for(world, who, *stash);
  return compartment != nullptr ? item_in_slot(world, who, compartment->first) : EntityId::none;
}

Result<> provide_storage(World& world, EntityId who, EntityId container) {
  if (storage_of(world, who, container) != EntityId::none) return {};
  const Stash& stash = *world.part<Stash>(container);
  const Compartment* compartment = compartment_for(world, who, stash);
  if (compartment == nullptr) return fail("you can carry nothing");
  const auto storage = spawn_at(world, stash.storage, whereabouts(world, who));
  PATINA_TRY(storage);
  return put_back(world, *storage, Stored{{who, compartment->first}});
}

Result<> check_spawnable(const World& world, TypeId type) {
  const auto* item = world.type(type).part<Item>();
  if (item == nullptr || !item->traits.is_stash) return {};
  return fail("{} is made only when a character opens its stash", world.type(type).name);
}

void define_storage_types(Content& content) {
  std::vector<std::string> names;
  for (const Definition& type : content.all("type")) {
    if (type.section == "object" && content.read(type)["stash"])
      names.push_back(storage_name(type.name));
  }
  for (const std::string& name : names) content.define("item", name);
}

void add_stashes(Setup& setup) {
  setup.each_part("stash", [&](Type& type, const Reader& part) { read_stash(setup, type, part); });
  const auto is_stash = [](const Type& type) { return type.part<Stash>() != nullptr; };
  if (std::ranges::none_of(setup.world.types(), is_stash)) return;
  setup.world.before_despawn(drop_stashes);
  setup.world.observe<Spawned>(remove_if_stray);
}

}  // namespace patina

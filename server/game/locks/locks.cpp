#include "server/game/locks/locks.hpp"

#include "server/game/interaction/interaction.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/items/read_items.hpp"
#include "server/game/requests/requests.hpp"
#include "server/game/space/bodies.hpp"
#include "server/game/transactions/stowing.hpp"

namespace patina {
namespace {

// A part.
struct Lock {
  std::optional<TypeId> key{};  // Without one, only the console or a mod opens it.
  bool uses_up_key = false;
};

struct LockState {
  bool locked = true;

  static Fields fields() {
    return {field<&LockState::locked>(210, "locked").settable().conserved()};
  }
};

Result<EntityId> key_for(const World& world, EntityId who, EntityId object) {
  const std::optional<TypeId> key = world.part<Lock>(object)->key;
  if (!key) return fail("the {} has no key", noun_for(world, object));
  const EntityId found = find_belonging(world, who, *key);
  if (found == EntityId::none) return fail("you need {}", label_of(world, *key));
  return found;
}

Result<RequestValue> lock(World& world, EntityId who, std::span<const Argument> arguments) {
  const auto object = std::get<EntityId>(arguments[0]);
  if (!is_in_reach(world, who, object)) return fail("it is out of reach");
  if (world.part<Lock>(object) == nullptr) return fail("it has no lock");
  if (world.has<Barrier>(object) && !is_solid(world, object)) return fail("close it first");
  PATINA_TRY(key_for(world, who, object));
  world.write<LockState>(object).locked = true;
  return {};
}

void read_lock(Setup& setup, Type& type, const Reader& reader) {
  if (!setup.lists(type, "chest") && !setup.lists(type, "door"))
    reader.reject("needs a 'chest' or a 'door' part");
  Lock& part = type.parts.emplace<Lock>();
  part.uses_up_key = reader["uses_up_key"].flag(false);
  setup.world.starts_with(type, LockState{reader["locked"].flag(true)});
  if (reader["key"]) part.key = read_item_type(setup, reader["key"]);
}

}  // namespace

bool is_locked(const Scope& scope, EntityId object) {
  const auto* state = scope.part<Lock>(object) != nullptr ? scope.find<LockState>(object) : nullptr;
  return state != nullptr && state->locked;
}

Result<> check_key(const World& world, EntityId who, EntityId object) {
  if (!is_locked(world, object)) return {};
  const auto key = key_for(world, who, object);
  if (key) return {};
  if (!world.part<Lock>(object)->key) return fail("the {} is locked", noun_for(world, object));
  return fail("the {} is locked: {}", noun_for(world, object), key.error());
}

Result<> unlock(World& world, EntityId who, EntityId object) {
  if (!is_locked(world, object)) return {};
  PATINA_TRY(check_key(world, who, object));
  if (world.part<Lock>(object)->uses_up_key) {
    const EntityId key = *key_for(world, who, object);
    PATINA_TRY(
        transact(world, [&](Transaction& turning) { return turning.destroy(key, 1); }, "a lock"));
  }
  world.write<LockState>(object).locked = false;
  return {};
}

void add_locks(Setup& setup) {
  // A game without locks leaves the name `locked` to its own content.
  const auto has_lock = [&](const Type& type) { return setup.lists(type, "lock"); };
  if (std::ranges::none_of(setup.world.types(), has_lock)) return;
  setup.world.declare<LockState>(has_part<Lock>);
  setup.each_part("lock", [&](Type& type, const Reader& part) { read_lock(setup, type, part); });
  add_verb(setup, {"lock", {{"OBJECT"}}, lock});
}

}  // namespace patina

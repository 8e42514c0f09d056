#include "server/game/names/names.hpp"

#include <map>

#include "common/text.hpp"

namespace patina {
namespace {

struct Names {
  std::map<std::string, EntityId, std::less<>> bearers;
};

// A rebuilt instance keeps its name, unless another entity has it.
void claim_name(World& world, const Spawned& spawned) {
  const auto* name = world.find<Name>(spawned.id);
  if (name == nullptr) return;
  const auto bearer = world.write_resource<Names>().bearers.emplace(name->text, spawned.id).first;
  if (bearer->second != spawned.id) world.remove<Name>(spawned.id);
}

void release_name(World& world, EntityId id) {
  const auto* name = world.find<Name>(id);
  if (name != nullptr && find_named(world, name->text) == id) {
    world.write_resource<Names>().bearers.erase(name->text);
  }
}

}  // namespace

EntityId find_named(const World& world, std::string_view name) {
  const auto& bearers = world.resource<Names>().bearers;
  const auto found = bearers.find(name);
  return found != bearers.end() ? found->second : EntityId::none;
}

Result<> check_new_name(const World& world, std::string_view name) {
  PATINA_TRY(check_name(name));
  const EntityId bearer = find_named(world, name);
  if (bearer == EntityId::none) return {};
  return fail("the name '{}' is taken by {}", name, raw(bearer));
}

// By doubling and halving, as a hundred thousand may have asked for the same.
std::string free_name(const World& world, std::string_view wanted) {
  const auto numbered = [wanted](std::size_t number) {
    const std::string suffix = number > 1 ? fmt::format("-{}", number) : "";
    return std::string(truncated(wanted, max_name_bytes - suffix.size())) + suffix;
  };
  const auto is_taken = [&](std::size_t number) {
    return find_named(world, numbered(number)) != EntityId::none;
  };
  std::size_t free = 1;
  while (is_taken(free)) free *= 2;
  for (std::size_t taken = free / 2; taken + 1 < free;) {
    const std::size_t middle = (taken + free) / 2;
    (is_taken(middle) ? taken : free) = middle;
  }
  return numbered(free);
}

void give_name(World& world, EntityId id, std::string name) {
  PATINA_ASSERT(!world.has<Name>(id) && check_new_name(world, name));
  world.write_resource<Names>().bearers.emplace(name, id);
  world.write<Name>(id).text = std::move(name);
}

void add_names(Setup& setup) {
  setup.world.declare<Name>();
  setup.world.add_resource<Names>();
  setup.world.observe<Spawned>(claim_name);
  setup.world.before_despawn(release_name);
}

}  // namespace patina

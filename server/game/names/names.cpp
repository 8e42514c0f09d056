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

std::string free_name(const World& world, std::string_view wanted) {
  std::string name(wanted);
  for (int number = 2; find_named(world, name) != EntityId::none; ++number) {
    const std::string suffix = fmt::format("-{}", number);
    name = std::string(truncated(wanted, max_name_bytes - suffix.size())) + suffix;
  }
  return name;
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

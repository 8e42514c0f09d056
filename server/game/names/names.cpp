#include "server/game/names/names.hpp"

#include <map>
#include <set>

#include "common/text.hpp"
#include "server/game/names/unicode.hpp"

namespace patina {
namespace {

struct Names {
  std::map<std::string, EntityId, std::less<>> bearers;
  std::set<std::pair<std::size_t, EntityId>> by_skeleton;  // By its hash.
};

std::array<std::size_t, 2> skeleton_hashes(std::string_view name) {
  const auto [first, second] = skeletons(name);
  return {std::hash<std::string>()(first), std::hash<std::string>()(second)};
}

// False if another entity has that name.
bool enlist(World& world, EntityId id, const std::string& name) {
  auto& names = world.write_resource<Names>();
  const auto [bearer, is_new] = names.bearers.emplace(name, id);
  if (!is_new) return bearer->second == id;
  for (const std::size_t hash : skeleton_hashes(name)) names.by_skeleton.emplace(hash, id);
  return true;
}

// A rebuilt instance keeps its name, unless another entity has it.
void claim_name(World& world, const Spawned& spawned) {
  if (!enlist(world, spawned.id, world.get<Name>(spawned.id).text)) world.remove<Name>(spawned.id);
}

void release_name(World& world, EntityId id) {
  const auto* name = world.find<Name>(id);
  if (name == nullptr || find_named(world, name->text) != id) return;
  auto& names = world.write_resource<Names>();
  names.bearers.erase(name->text);
  for (const std::size_t hash : skeleton_hashes(name->text)) names.by_skeleton.erase({hash, id});
}

}  // namespace

EntityId find_named(const World& world, std::string_view name) {
  const auto& bearers = world.resource<Names>().bearers;
  const auto found = bearers.find(name);
  return found != bearers.end() ? found->second : EntityId::none;
}

EntityId find_look_alike(const World& world, std::string_view name) {
  const auto& index = world.resource<Names>().by_skeleton;
  for (const std::size_t hash : skeleton_hashes(name)) {
    const auto found = index.lower_bound({hash, EntityId::none});
    if (found != index.end() && found->first == hash) return found->second;
  }
  return EntityId::none;
}

Result<> check_new_name(const World& world, std::string_view name) {
  PATINA_TRY(check_name(name));
  const EntityId bearer = find_named(world, name);
  if (bearer == EntityId::none) return {};
  return fail("the name '{}' is taken by {}", name, raw(bearer));
}

std::string free_name(const World& world, std::string_view wanted) {
  return first_free_name(
      wanted, [&](std::string_view name) { return find_named(world, name) != EntityId::none; });
}

// By doubling and halving, as a hundred thousand may have asked for the same.
std::string first_free_name(std::string_view wanted,
                            const std::function<bool(std::string_view)>& is_taken) {
  const auto numbered = [wanted](std::size_t number) {
    const std::string suffix = number > 1 ? fmt::format("-{}", number) : "";
    return std::string(truncated(wanted, max_name_bytes - suffix.size())) + suffix;
  };
  std::size_t free = 1;
  // No world has this many names, so only one that was chosen for it is taken there.
  constexpr std::size_t max_doubled = std::size_t{1} << 32;
  while (is_taken(numbered(free))) free = free < max_doubled ? free * 2 : free + 1;
  for (std::size_t taken = free / 2; taken + 1 < free;) {
    const std::size_t middle = (taken + free) / 2;
    (is_taken(numbered(middle)) ? taken : free) = middle;
  }
  return numbered(free);
}

void give_name(World& world, EntityId id, std::string name) {
  PATINA_ASSERT(!world.has<Name>(id) && check_new_name(world, name));
  enlist(world, id, name);
  world.write<Name>(id).text = std::move(name);
}

void add_names(Setup& setup) {
  setup.world.declare<Name>(is_not_the_world);
  setup.catalog.assign(Role::name, key_of<Name>());
  setup.world.add_resource<Names>();
  setup.world.observe<Spawned, Name>(claim_name);
  setup.world.before_despawn(release_name);
}

}  // namespace patina

// Moves a world's entities into one that was set up from other content.

#include <algorithm>
#include <map>

#include "server/ecs/world.hpp"

namespace patina {
namespace {

Result<std::vector<TypeId>> match_types(const World& earlier, const World& later) {
  std::map<std::string_view, TypeId> by_name;
  for (const Type& type : later.types()) by_name.emplace(type.name, type.id);
  std::vector<TypeId> matches;
  for (const Type& type : earlier.types()) {
    const auto match = by_name.find(type.name);
    const std::size_t count = earlier.entities().count(type.id);
    if (match == by_name.end() && count > 0) {
      return fail(
          "the type {} is gone, and {} of it would be lost: put it back, or despawn them first",
          type.name, count);
    }
    matches.push_back(match != by_name.end() ? match->second : TypeId{});
  }
  matches.push_back(later.type_of(the_world).id);
  return matches;
}

}  // namespace

Result<> World::inherit(const World& earlier) {
  PATINA_ASSERT(entities().count() == 0);
  const auto types = match_types(earlier, *this);
  PATINA_TRY(types);
  owned_.now = earlier.now();
  owned_.stamp = earlier.owned_.stamp;
  last_run_ = tick_ended_ = earlier.tick_ended_;
  random_ = earlier.random_;
  owned_.entities = earlier.entities();
  owned_.entities.retype(*types);
  earlier.touch_changed();
  for (const std::uint32_t index : earlier.unsaved_.list()) unsaved_.add(index);
  for (Store* store : stores_) {
    if (const Store* before = earlier.counterpart_of(*store)) store->reserve_like(*before);
  }
  for (const EntityId id : entities().all()) {
    for (const auto& start : type_of(id).starters) start(*this, id);
    touch(index_of(id));
  }
  return {};
}

const Store* World::counterpart_of(const Store& earlier) const {
  const auto found = std::ranges::find_if(stores_, [&](const Store* store) {
    return store->component_class() == earlier.component_class() && store->name() == earlier.name();
  });
  return found != stores_.end() ? *found : nullptr;
}

bool World::copy_fields(const Store& store, const Store& earlier, EntityId id, bool even_if_blank) {
  return const_cast<Store&>(store).copy_fields(earlier, id, owned_.stamp, even_if_blank);
}

void World::copy_stamps(const Store& store, const Store& earlier, EntityId id) {
  const_cast<Store&>(store).copy_stamps(earlier, id);
}

}  // namespace patina

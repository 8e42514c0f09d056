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

// How one store's values are written in another world.
class Translation {
 public:
  Translation(const World& earlier, const Store& from, const World& later, const Store& to) {
    std::map<std::string_view, Key> old_keys;
    for (const auto& [key, info] : earlier.keys().all()) {
      if (info.store == &from) old_keys.emplace(info.name, key);
    }
    for (const auto& [key, info] : later.keys().all()) {
      if (info.store != &to) continue;
      const auto old = old_keys.find(info.name);
      if (old != old_keys.end() &&
          earlier.keys().info(old->second).zero.index() == info.zero.index()) {
        keys_.emplace(old->second, key);
      } else if (info.fallback) {
        fresh_.set(key, *info.fallback);
      }
    }
  }

  // A key that is new takes its value from `initial`, if the type starts with the component.
  [[nodiscard]] Bundle of(const Bundle& state, const Bundle* initial) const {
    Bundle translated;
    for (const auto& [key, fallback] : fresh_.entries()) {
      const Value* value = initial != nullptr ? initial->find(key) : &fallback;
      if (value != nullptr) translated.set(key, *value);
    }
    for (const auto& [key, value] : state.entries()) {
      if (const auto match = keys_.find(key); match != keys_.end())
        translated.set(match->second, value);
    }
    return translated;
  }

 private:
  std::map<Key, Key> keys_;
  Bundle fresh_;
};

}  // namespace

Result<> World::inherit(const World& earlier, const Store& except) {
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
  for (const EntityId id : entities().all()) {
    for (const auto& start : type_of(id).starters) start(*this, id);
    touch(index_of(id));
  }
  for (Store* to : stores_) {
    const auto match = std::ranges::find_if(earlier.stores_, [&](const Store* other) {
      return other->component_class() == to->component_class() && other->name() == to->name();
    });
    // A component with no fields is an index, or follows from the type.
    if (match == earlier.stores_.end() || to == &except || (to->fields().empty() && !to->is_open()))
      continue;
    const Store* from = *match;
    const std::vector<EntityId> started(to->ids().begin(), to->ids().end());
    for (const EntityId id : started) {
      if (!from->has(id) && earlier.type_of(id).starts_with(from)) to->remove(id);
    }
    const Translation translation(earlier, *from, *this, *to);
    for (const EntityId id : from->ids()) {
      const bool of_type = type_of(id).starts_with(to);
      if (!of_type && earlier.type_of(id).starts_with(from)) continue;
      Bundle state;
      from->pack(id, Audience::server, state);
      to->assign(id, translation.of(state, of_type ? &type_of(id).initial : nullptr), owned_.stamp);
      to->copy_stamps(*from, id);
    }
  }
  return {};
}

}  // namespace patina

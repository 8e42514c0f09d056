#include "server/game/rebalancing/rebalancing.hpp"

#include <map>

#include "server/game/unpacked.hpp"

namespace patina {
namespace {

// What a type starts one component with.
struct StartChange {
  const Store* store = nullptr;
  Bundle before{};
  Bundle now{};
};

Bundle values_of(const Store& store, const Bundle& initial) {
  Bundle values;
  for (const Field& field : store.fields()) {
    if (const Value* value = initial.find(field.key)) values.set(field.key, *value);
  }
  return values;
}

std::vector<StartChange> changes_of(const Type& type, const Bundle& earlier) {
  const auto is_list = [](const Field& field) { return field.elements != nullptr; };
  std::vector<StartChange> changes;
  for (const Store* store : type.started) {
    // A list is merged by the feature that owns it.
    if (std::ranges::any_of(store->fields(), is_list)) continue;
    StartChange change{store, values_of(*store, earlier), values_of(*store, type.initial)};
    if (change.before.empty()) continue;
    for (const Field& field : store->fields()) {
      if (!field.is_conserved) continue;
      change.now.erase(field.key);
      if (const Value* value = change.before.find(field.key)) change.now.set(field.key, *value);
    }
    if (change.now != change.before) changes.push_back(std::move(change));
  }
  return changes;
}

// `state` is scratch, so that a reload allocates none for each entity.
void follow_changes(World& world, EntityId id, const std::vector<StartChange>& changes,
                    Bundle& state) {
  for (const StartChange& change : changes) {
    state.clear();
    change.store->pack(id, Audience::server, state);
    if (state == change.before) world.assign(*change.store, id, &change.now);
  }
}

void follow_types(World& world, const Inherited& from) {
  // Instances of one type may have been saved under several of its editions.
  std::map<const Bundle*, std::vector<StartChange>> by_edition;
  Bundle state;
  for (const EntityId id : world.entities().all()) {
    const Bundle& earlier = from.content->initial_of(id);
    const auto [edition, is_new] = by_edition.try_emplace(&earlier);
    if (is_new) edition->second = changes_of(world.type_of(id), earlier);
    follow_changes(world, id, edition->second, state);
  }
}

}  // namespace

void add_rebalancing(Setup& setup) {
  setup.world.observe<Inherited>(follow_types);
  setup.world.observe<Unpacked>([](World& world, const Unpacked& event) {
    Bundle state;
    follow_changes(world, event.id, changes_of(world.type_of(event.id), *event.initial), state);
  });
}

}  // namespace patina

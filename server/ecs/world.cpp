#include "server/ecs/world.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "common/memory/clear_and_trim.hpp"
#include "server/ecs/written_fields.hpp"

namespace patina {
namespace {

// A Bundle is quickest to fill by rising key. Those of open components come last.
unsigned first_key(const Store* store) {
  return store->fields().empty() ? ~0U : raw(store->fields().front().key);
}

void insert_in_order(Store& store, std::vector<Store*>& stores) {
  stores.insert(std::ranges::upper_bound(stores, first_key(&store), {}, first_key), &store);
}

}  // namespace

bool starts_with_it(const World& world, EntityId id, const Store& component) {
  return world.type_of(id).starts_with(&component);
}

bool is_the_world(const World& /*world*/, EntityId id, const Store& /*component*/) {
  return id == the_world;
}

bool is_not_the_world(const World& /*world*/, EntityId id, const Store& /*component*/) {
  return id != the_world;
}

// Scope only keeps the reference, so `owned_` may be built after it.
World::World(TickRate rate, std::uint64_t seed) : Scope(owned_, nullptr), owned_{rate, seed} {
  random_ = Random(seed);
}

Type& World::add_type(std::string name) {
  owned_.types.push_back({static_cast<TypeId>(owned_.types.size()), std::move(name)});
  return owned_.types.back();
}

void World::add_the_world() {
  owned_.entities.create_the_world(add_type("world").id);
  touch(index_of(the_world));
}

void World::enlist(Store& store) {
  insert_in_order(store, stores_);
  if (store.audience() != Audience::server) insert_in_order(store, visible_stores_);
}

void World::adopt(Store& store, const void* blank) {
  enlist(store);
  for (const Field& field : store.fields()) {
    const Value usual = field.read(blank);
    keys().declare(field.key, {std::string(field.name), zero_like(usual), &store, field.audience,
                               usual, &field});
  }
}

NamedStore& World::declare(std::string name, Audience audience) {
  named_stores_.push_back(std::make_unique<NamedStore>(std::move(name), audience));
  enlist(*named_stores_.back());
  return *named_stores_.back();
}

void World::starts_with(Type& type, NamedStore& store, const Bundle& start) {
  type.initial.apply(start);
  type.started.push_back(&store);
  type.starters.emplace_back(
      [&store, start](World& world, EntityId id) { world.write(store, id) = start; });
}

EntityId World::create(TypeId type_id) {
  const EntityId id = owned_.entities.create(type_id);
  if (id == EntityId::none) return id;
  for (const auto& start : type(type_id).starters) start(*this, id);
  touch(index_of(id));
  return id;
}

Result<EntityId> World::spawn(TypeId type_id) {
  const EntityId id = create(type_id);
  if (id == EntityId::none) return fail("the world is full: {} entities", Entities::max_count);
  raise(Spawned{id});
  return id;
}

Result<> World::restore(EntityId id, const Bundle& differences) {
  for (const auto& [key, value] : differences.entries()) {
    const auto known = keys().all().find(key);
    if (known == keys().all().end()) return fail("Bundle key {} is unknown", raw(key));
    if (known->second.zero.index() != value.index()) {
      return fail("'{}' holds the wrong kind of value", known->second.name);
    }
  }
  Bundle state = type_of(id).initial;
  state.apply(differences);
  for (Store* store : stores_) store->unpack(id, state, keys(), owned_.stamp);
  remove_strays(id);
  return {};
}

void World::remove_strays(EntityId id) {
  for (const auto& [store, bearer] : bearers_) {
    if (store->has(id) && !bearer(*this, id, *store)) store->remove(id);
  }
}

void World::remove_strays() {
  for (const auto& [store, bearer] : bearers_) {
    for (const EntityId id : std::vector(store->ids().begin(), store->ids().end())) {
      if (!bearer(*this, id, *store)) store->remove(id);
    }
  }
}

void World::despawn(EntityId id) {
  if (!alive(id) || id == the_world) return;
  for (const auto release : releases_) release(*this, id);
  for (Store* store : stores_) store->remove(id);
  owned_.entities.destroy(id);
  touch(index_of(id));
}

void World::ring_timers() {
  for (auto due = timers_.take_due(now()); !due.empty(); due = timers_.take_due(now())) {
    for (const Timer& timer : due) {
      if (!alive(timer.entity)) continue;
      timer.ring(*this, timer.entity);
      settle();
    }
  }
}

void World::settle() {
  std::size_t next = 0;
  while (next < commands_.size()) {
    const Command command = commands_[next++];  // A copy, as running it may queue more.
    command.run(*this);
  }
  clear_and_trim(commands_);
  ++settlings_;
}

void World::end_tick() {
  settle();
  last_run_ = tick_ended_ = owned_.stamp++;
  touch_changed();
  for (Store* store : stores_) store->end_tick(owned_.stamp);
  owned_.now = now() + 1;
  random_ = Random(mix(owned_.seed, static_cast<std::uint64_t>(now())));
}

void World::touch(std::uint32_t index) const {
  hash_.invalidate(index);
  unsaved_.add(index);
}

void World::touch_changed() const {
  for (const Store* store : stores_) {
    for (const EntityId id : store->changed_this_tick()) touch(index_of(id));
  }
}

std::vector<std::uint32_t> World::take_unsaved() {
  touch_changed();
  std::vector<std::uint32_t> indexes(unsaved_.list().begin(), unsaved_.list().end());
  unsaved_.clear();
  std::ranges::sort(indexes);
  return indexes;
}

std::uint64_t World::random_state() const { return std::bit_cast<std::uint64_t>(random_); }

void World::resume(Tick now, std::uint64_t random_state) {
  owned_.now = now;
  random_ = std::bit_cast<Random>(random_state);
}

bool World::append(EntityId id, std::optional<TypeId> type_id, bool reserved) {
  if (!owned_.entities.append(id, type_id, reserved)) return false;
  touch(index_of(id));
  if (!type_id) return true;
  for (const auto& start : type(*type_id).starters) start(*this, id);
  return true;
}

void World::assign(const Store& store, EntityId id, const Bundle* own) {
  auto& ours = const_cast<Store&>(store);
  own != nullptr ? ours.assign(id, *own, owned_.stamp) : ours.remove(id);
}

void World::forget_changes() {
  touch_changed();
  unsaved_.clear();
  for (Store* store : stores_) store->forget_changes();
}

const Store* World::store_named(std::string_view name) const {
  const auto key = keys().find(name);
  return key ? keys().info(*key).store : nullptr;
}

Bundle World::bundle(EntityId id, Audience audience) const {
  Bundle state;
  bundle(id, audience, state);
  return state;
}

void World::bundle(EntityId id, Audience audience, Bundle& state) const {
  state.clear();
  const std::vector<Store*>& stores = audience == Audience::server ? stores_ : visible_stores_;
  // Most stores lack any one entity. Without a branch on that, the look-ups wait for memory
  // together.
  std::array<const Store*, 32> found;
  std::size_t count = 0;
  const auto pack_found = [&] {
    const auto having = std::span(found).first(std::exchange(count, 0));
    for (const Store* store : having) store->prefetch_row(id);
    for (const Store* store : having) store->prefetch_component(id);
    for (const Store* store : having) store->pack(id, audience, state);
  };
  for (const Store* store : stores) {
    found[count] = store;
    count += std::size_t{store->may_have(id)};
    if (count == found.size()) pack_found();
  }
  pack_found();
}

std::uint64_t World::hash() const {
  touch_changed();
  const auto hash_at = [this](std::uint32_t index) -> std::uint64_t {
    const EntityId id = entities().at(index);
    if (id == EntityId::none) return 0;
    Bundle state = bundle(id, Audience::server);
    state.erase(WrittenFields::key);
    return mix(mix(raw(id), type_of(id).name), hash_of(state));
  };
  const std::uint64_t sum = hash_.sum(entities().indexes(), hash_at);
  return mix(mix(owned_.seed, static_cast<std::uint64_t>(now())), sum);
}

}  // namespace patina

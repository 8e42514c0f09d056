// All entities, components and resources, with no limit on access: for setting up, observers,
// timers, the console and exclusive systems.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "server/ecs/running_hash.hpp"
#include "server/ecs/scope.hpp"
#include "server/ecs/timers.hpp"

namespace patina {

// Raised for every new entity, fresh or rebuilt from a Bundle.
struct Spawned {
  EntityId id{};
  bool has_travelled = false;  // It has come from another world of the cluster.
};

// Whether an entity can have a component. It is asked of those that come from a save or a reload.
using Bearer = bool (*)(const World&, EntityId, const Store& component);

template <class Part>
bool has_part(const World& world, EntityId id, const Store& component);
// Its type starts with this component, or with that other.
bool starts_with_it(const World& world, EntityId id, const Store& component);
template <class Other>
bool starts_with_a(const World& world, EntityId id, const Store& component);
bool is_the_world(const World& world, EntityId id, const Store& component);
bool is_not_the_world(const World& world, EntityId id, const Store& component);

class World : public Scope {
 public:
  World(TickRate rate, std::uint64_t seed);

  // Setting up.

  Type& add_type(std::string name);
  // After the last type.
  void add_the_world();
  // Without that of `the_world`.
  std::span<Type> types() { return {owned_.types.data(), type_count()}; }
  [[nodiscard]] std::span<const Type> types() const { return {owned_.types.data(), type_count()}; }
  KeyTable& keys() { return owned_.keys; }
  [[nodiscard]] const KeyTable& keys() const { return owned_.keys; }

  // Without `bearer`, any entity may have it.
  template <class Component>
  void declare(Bearer bearer = nullptr) {
    const Component blank{};
    adopt(owned_.stores.emplace<StoreOf<Component>>(), &blank);
    if (bearer != nullptr) only_on<Component>(bearer);
  }
  // Takes the component off any other entity that is loaded, reloaded or restored. These rules
  // apply in the order in which they were given.
  template <class Component>
  void only_on(Bearer bearer) {
    bearers_.emplace_back(&store<Component>(Access::Mode::read), bearer);
  }
  template <class Component, class Part>
  void only_with_part() {
    only_on<Component>(has_part<Part>);
  }
  // For a component that means nothing in another world, and so stays behind on a journey.
  template <class Component>
  void declare_local(Bearer bearer = nullptr) {
    declare<Component>(bearer);
    local_stores_.push_back(&store<Component>(Access::Mode::read));
  }
  NamedStore& declare(std::string name, Audience audience);
  // A key of an open component, for values of the kind of `zero`.
  template <class Component>
  Result<Key> add_key(std::string name, Value zero, std::optional<Range> range = {}) {
    KeyInfo info{.store = &store<Component>(Access::Mode::read),
                 .audience = Component::audience,
                 .range = range};
    info.name = std::move(name);
    info.zero = std::move(zero);
    return keys().allocate(std::move(info));
  }
  template <class Component>
  void starts_with(Type& type, const Component& start) {
    store<Component>(Access::Mode::read).pack(&start, Audience::server, type.initial);
    type.started.push_back(&store<Component>(Access::Mode::read));
    type.starters.emplace_back(
        [start](World& world, EntityId id) { world.write<Component>(id) = start; });
  }
  static void starts_with(Type& type, NamedStore& store, const Bundle& start);
  template <class Resource, class... Args>
  Resource& add_resource(Args&&... args) {
    return owned_.resources.emplace<Resource>(std::forward<Args>(args)...);
  }
  template <class Event>
  void observe(std::function<void(World&, const Event&)> observer) {
    owned_.observers.find_or_add<Observers<Event>>().list.push_back({std::move(observer)});
  }
  // Only for an entity that has the component when this observer's turn comes.
  template <AboutAnEntity Event, class Component>
  void observe(std::function<void(World&, const Event&)> observer) {
    owned_.observers.find_or_add<Observers<Event>>().list.push_back(
        {std::move(observer), &store_of<Component>()});
  }
  // For indexes to let go of an entity while it is still whole. The last added runs first.
  void before_despawn(void (*release)(World&, EntityId)) {
    releases_.insert(releases_.begin(), release);
  }

  // Changing.

  Result<EntityId> spawn(TypeId type);
  // Gives an instance the state that `differences` describes against its type's initial Bundle.
  Result<> restore(EntityId id, const Bundle& differences);
  // Does nothing if the entity is already gone.
  void despawn(EntityId id);

  // A timer whose tick has passed rings in the present or next one. None rings for an entity that
  // is gone.
  void at(Tick due, Timer timer) { timers_.add(due, timer); }
  void ring_timers();
  // Runs an event's observers at once. Only for a command of `later` that has very many to raise.
  template <class Event>
  void notify(const Event& event) {
    if (const auto* observers = owned_.observers.find<Observers<Event>>())
      observers->notify(*this, event);
  }
  // Runs what `later` and `raise` have queued, and all that this queues in turn.
  void settle();
  // How many times that has come to its end.
  [[nodiscard]] std::uint64_t settlings() const { return settlings_; }
  void end_tick();

  // Saving and loading. None of these raises anything.

  // The places in the entity table where anything has changed since the last call, rising.
  std::vector<std::uint32_t> take_unsaved();
  [[nodiscard]] std::uint64_t random_state() const;
  void resume(Tick now, std::uint64_t random_state);
  // As `spawn`. EntityId::none if the world is full.
  EntityId create(TypeId type);
  // As Entities::append. An entity gets the components that its type starts with.
  bool append(EntityId id, std::optional<TypeId> type, bool reserved);
  // As Store::assign. Without `own`, it removes the component.
  void assign(const Store& store, EntityId id, const Bundle* own);
  // For a world with no entities: takes on the clock and the entities of one with other content,
  // matching types by name. Each has the components that its type starts with.
  Result<> inherit(const World& earlier);
  // This world's store of the same component as that of another. Null if it has none.
  [[nodiscard]] const Store* counterpart_of(const Store& earlier) const;
  // As Store::copy_fields.
  bool copy_fields(const Store& store, const Store& earlier, EntityId id, bool even_if_blank);
  // For a component that both have. To systems, it is then as old and as changed as it was there.
  void copy_stamps(const Store& store, const Store& earlier, EntityId id);
  // Applies the rules of `only_on`.
  void remove_strays();
  void remove_strays(EntityId id);
  // Nothing will count as added, as changed or as unsaved.
  void forget_changes();

  // Looking.

  [[nodiscard]] const Entities& entities() const { return owned_.entities; }
  [[nodiscard]] const Timers& timers() const { return timers_; }
  [[nodiscard]] std::span<Store* const> stores() const { return stores_; }
  [[nodiscard]] bool is_local(const Store* store) const {
    return std::ranges::count(local_stores_, store) > 0;
  }
  // The one of this name, or that has a field of this name. Null if there is none.
  [[nodiscard]] const Store* store_named(std::string_view name) const;
  // Those with a value that some client may see.
  [[nodiscard]] std::span<Store* const> visible_stores() const { return visible_stores_; }
  template <class Component>
  [[nodiscard]] std::span<const EntityId> changed_last_tick() const {
    return store<Component>(Access::Mode::read).changed_last_tick();
  }
  // The entity's state as `audience` may see it. Zeros are left out.
  [[nodiscard]] Bundle bundle(EntityId id, Audience audience) const;
  // The same, in the memory of `state`.
  void bundle(EntityId id, Audience audience, Bundle& state) const;
  // Of the seed, the tick, and every entity's id, type and state.
  [[nodiscard]] std::uint64_t hash() const;

 private:
  friend class Schedule;

  void enlist(Store& store);
  void adopt(Store& store, const void* blank);
  void touch(std::uint32_t index) const;
  void touch_changed() const;

  [[nodiscard]] std::size_t type_count() const {
    return owned_.types.size() - (alive(the_world) ? 1 : 0);
  }

  WorldState owned_;
  std::vector<std::unique_ptr<NamedStore>> named_stores_;
  std::uint64_t settlings_ = 0;
  std::vector<Store*> stores_;
  std::vector<Store*> visible_stores_;
  std::vector<const Store*> local_stores_;
  std::vector<std::pair<Store*, Bearer>> bearers_;
  std::vector<void (*)(World&, EntityId)> releases_;
  Timers timers_;
  Stamp tick_ended_ = 0;
  mutable RunningHash hash_;
  mutable IndexSet unsaved_;
};

template <class Part>
bool has_part(const World& world, EntityId id, const Store& /*component*/) {
  return world.part<Part>(id) != nullptr;
}

template <class Other>
bool starts_with_a(const World& world, EntityId id, const Store& /*component*/) {
  return starts_with_it(world, id, world.store_of<Other>());
}

}  // namespace patina

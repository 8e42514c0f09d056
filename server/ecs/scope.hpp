// The world as one system may touch it. Touching what the system did not declare is a bug.
#pragma once

#include <algorithm>
#include <concepts>
#include <functional>
#include <vector>

#include "common/assert.hpp"
#include "common/random.hpp"
#include "common/tick.hpp"
#include "server/ecs/access.hpp"
#include "server/ecs/command.hpp"
#include "server/ecs/store.hpp"
#include "server/ecs/type.hpp"

namespace patina {

// What a World owns, and its Scopes share.
struct WorldState {
  TickRate rate{};
  std::uint64_t seed = 0;
  Tick now{1};
  Stamp stamp = 1;
  std::vector<Type> types{};
  Entities entities{};
  KeyTable keys{};
  ByClass stores{};
  ByClass resources{};
  ByClass observers{};
};

template <class Event>
concept AboutAnEntity = std::same_as<decltype(Event::id), EntityId>;

template <class Event>
struct Observers {
  struct Observer {
    std::function<void(World&, const Event&)> run;
    const Store* filter = nullptr;  // Then it runs only for entities that are in this.
  };

  void notify(World& world, const Event& event) const {
    for (const auto& [run, filter] : list) {
      if constexpr (AboutAnEntity<Event>) {
        if (filter != nullptr && !filter->has(event.id)) continue;
      }
      run(world, event);
    }
  }

  std::vector<Observer> list;
};

class Scope {
 public:
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

  // The tick being run or, between ticks, the next to run.
  [[nodiscard]] Tick now() const { return state_.now; }
  [[nodiscard]] TickRate rate() const { return state_.rate; }
  [[nodiscard]] std::uint64_t seed() const { return state_.seed; }
  // A stream of this system's own, which follows from the seed and the tick.
  Random& random() { return random_; }

  [[nodiscard]] bool alive(EntityId id) const { return state_.entities.alive(id); }
  [[nodiscard]] const Type& type(TypeId id) const { return state_.types[raw(id)]; }
  [[nodiscard]] const Type& type_of(EntityId id) const {
    PATINA_ASSERT(alive(id));
    return type(state_.entities.type(id));
  }
  // Null if the entity is gone, or its type does not list the part.
  template <class Part>
  [[nodiscard]] const Part* part(EntityId id) const {
    return alive(id) ? type_of(id).part<Part>() : nullptr;
  }

  // Null if the entity is gone, or has no such component.
  template <class Component>
  [[nodiscard]] const Component* find(EntityId id) const {
    return store<Component>(Access::Mode::read).find(id);
  }
  template <class Component>
  [[nodiscard]] bool has(EntityId id) const {
    return store<Component>(Access::Mode::read).has(id);
  }
  // For a component that must be there.
  template <class Component>
  [[nodiscard]] const Component& get(EntityId id) const {
    const auto* component = find<Component>(id);
    PATINA_ASSERT(component != nullptr);
    return *component;
  }
  // Marks the component as changed, and adds a blank one first if there is none.
  template <class Component>
  Component& write(EntityId id) {
    auto& components = store<Component>(Access::Mode::write);
    if (Component* component = components.write(id, state_.stamp)) return *component;
    PATINA_ASSERT(alive(id));
    return components.write_or_add(id, state_.stamp);
  }
  template <class Component>
  void remove(EntityId id) {
    store<Component>(Access::Mode::write).remove(id);
  }
  // By rising id. A copy, so the caller may add and remove as it goes.
  template <class Component>
  [[nodiscard]] std::vector<EntityId> all_with() const {
    const auto ids = store<Component>(Access::Mode::read).ids();
    std::vector<EntityId> sorted(ids.begin(), ids.end());
    if (!std::ranges::is_sorted(sorted)) std::ranges::sort(sorted);
    return sorted;
  }

  // Since this system last ran. Outside a system, since the last tick ended.
  template <class Component>
  [[nodiscard]] bool added(EntityId id) const {
    return store<Component>(Access::Mode::read).added_at(id) > last_run_;
  }
  template <class Component>
  [[nodiscard]] bool changed(EntityId id) const {
    return store<Component>(Access::Mode::read).changed_at(id) > last_run_;
  }

  [[nodiscard]] Stamp last_run() const { return last_run_; }

  // The same as `write`, for a component that was declared at run time.
  Bundle& write(NamedStore& components, EntityId id) {
    PATINA_ASSERT(access_ == nullptr || access_->mode(components) == Access::Mode::write);
    if (OpenComponent* component = components.write(id, state_.stamp)) return component->values;
    PATINA_ASSERT(alive(id));
    return components.write_or_add(id, state_.stamp).values;
  }
  template <class Component>
  [[nodiscard]] const Store& store_of() const {
    return store<Component>(Access::Mode::read);
  }

  template <class Resource>
  [[nodiscard]] const Resource& resource() const {
    return declared<Resource, Resource>(state_.resources, Access::Mode::read);
  }
  template <class Resource>
  Resource& write_resource() {
    return declared<Resource, Resource>(state_.resources, Access::Mode::write);
  }

  // Runs `action(World&)` once the running systems have ended, in the order of the calls.
  template <class Action>
  void later(const Action& action) {
    commands_.emplace_back(action);
  }
  // Observers hear of it later, so none runs in the middle of a change. What the event names may be
  // gone by then.
  template <class Event>
  void raise(const Event& event) {
    if (const auto* observers = state_.observers.find<Observers<Event>>()) {
      later([observers, event](World& world) { observers->notify(world, event); });
    }
  }

 protected:
  // Without `access`, it may touch everything.
  Scope(WorldState& state, const Access* access) : state_(state), access_(access) {}

  template <class Component>
  [[nodiscard]] StoreOf<Component>& store(Access::Mode mode) const {
    return declared<Component, StoreOf<Component>>(state_.stores, mode);
  }

 private:
  friend class Schedule;
  friend class World;

  template <class Class, class Held>
  [[nodiscard]] Held& declared(const ByClass& objects, Access::Mode mode) const {
    PATINA_ASSERT(access_ == nullptr || access_->mode(class_number<Class>()) >= mode);
    Held* object = objects.find<Held>();
    PATINA_ASSERT(object != nullptr);
    return *object;
  }

  WorldState& state_;
  const Access* access_;
  Stamp last_run_ = 0;
  Random random_{0};
  std::vector<Command> commands_;
};

}  // namespace patina

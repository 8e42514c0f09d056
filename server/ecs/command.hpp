// A change to the world that waits for a moment when no system is running.
#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <type_traits>

namespace patina {

class World;

// Holds a small callable without allocating. It captures ids and numbers, never references.
class Command {
 public:
  template <class Action>
    requires std::is_invocable_v<const Action&, World&>
  explicit Command(const Action& action)
      : run_([](const void* held, World& world) { (*static_cast<const Action*>(held))(world); }) {
    static_assert(std::is_trivially_copyable_v<Action> && sizeof(Action) <= sizeof(action_));
    new (action_.data()) Action(action);
  }

  void run(World& world) const { run_(action_.data(), world); }

 private:
  void (*run_)(const void*, World&);
  alignas(8) std::array<std::byte, 56> action_{};
};

}  // namespace patina

// All that an NPC knows and is doing.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "common/input.hpp"
#include "server/ecs/world.hpp"
#include "server/game/space/space.hpp"

namespace patina {

// A part.
struct Brain {
  static constexpr double max_spacing = 4;

  std::size_t tree = 0;
  std::vector<TypeId> enemies{};
  Ticks memory_ticks = 0;    // It hunts an enemy for this long after it last saw it.
  Ticks reaction_ticks = 0;  // From seeing an enemy to the first attack.
  double aim_error_degrees = 0;
  double spacing = 0;  // It keeps this far from other NPCs that have one, from middle to middle.
  std::map<std::string, std::size_t, std::less<>>
      sockets{};  // Their trees, with nothing plugged in.
};

// Only the NPCs that have this cost anything.
struct Awake {
  Tick until = Tick::never;

  static Fields fields() { return {field<&Awake::until>(100, "awake_until", Audience::server)}; }
};

struct Mind {
  // A node that is running.
  struct Step {
    std::uint32_t node = 0;
    std::uint32_t child = 0;
    EntityId claim{};

    static Fields fields() {
      return {field<&Step::node>(1, "node"), field<&Step::child>(2, "child"),
              field<&Step::claim>(3, "claim")};
    }
  };
  // One result of a query's last survey. A survey that found nothing leaves one without an entity.
  struct Finding {
    std::uint32_t query = 0;
    EntityId entity{};
    double score = 0;
    Tick at{};

    static Fields fields() {
      return {field<&Finding::query>(1, "query"), field<&Finding::entity>(2, "entity"),
              field<&Finding::score>(3, "score").opaque(), field<&Finding::at>(4, "at")};
    }
  };
  // Something that it has given up on, for a while.
  struct Shunned {
    EntityId entity{};
    Tick until{};

    static Fields fields() {
      return {field<&Shunned::entity>(1, "entity"), field<&Shunned::until>(2, "until")};
    }
  };

  static constexpr std::size_t max_findings = 256;
  static constexpr std::size_t max_shunned = 16;

  std::vector<Step> branch{};  // From the root to the running task.
  // The running task's own.
  Tick task_until = Tick::never;
  EntityId task_target{};

  EntityId enemy{};
  Tick enemy_noticed = Tick::never;
  Tick enemy_seen = Tick::never;

  std::vector<Finding> findings{};  // A query's are together, the best first.
  std::vector<Shunned> shunned{};
  double home_x = 0;
  double home_y = 0;
  int home_floor = 0;
  std::uint64_t edition = 0;  // Of the trees and queries whose numbers it holds.

  static Fields fields() {
    constexpr Audience server = Audience::server;
    return {list_field<&Mind::branch>(101, "steps", server),
            field<&Mind::task_until>(102, "task_until", server),
            field<&Mind::task_target>(103, "task_target", server),
            field<&Mind::enemy>(104, "enemy", server),
            field<&Mind::enemy_noticed>(105, "enemy_noticed", server),
            field<&Mind::enemy_seen>(106, "enemy_seen", server),
            list_field<&Mind::findings>(107, "findings", server),
            list_field<&Mind::shunned>(108, "shunned", server),
            field<&Mind::home_x>(109, "home_x", server).within(map_metres),
            field<&Mind::home_y>(110, "home_y", server).within(map_metres),
            field<&Mind::home_floor>(111, "home_floor", server).within(map_floors),
            field<&Mind::edition>(112, "mind_edition", server).opaque()};
  }
};

// What an NPC goes on doing between two thoughts.
struct Steering {
  struct Corner {
    double x = 0;
    double y = 0;
    int floor = 0;

    [[nodiscard]] Vec2 at() const { return {x, y}; }
    static Fields fields() {
      return {field<&Corner::x>(1, "x").within(map_metres),
              field<&Corner::y>(2, "y").within(map_metres),
              field<&Corner::floor>(3, "floor").within(map_floors)};
    }
  };

  std::vector<Corner> way{};  // The next at the back.
  bool aims = false;          // If not, it faces the way that it walks.
  std::uint8_t held = 0;
  // Where it was when its progress was last checked.
  Tick checked = Tick::never;
  double checked_x = 0;
  double checked_y = 0;
  bool has_replanned = false;  // In this walk, after it was stuck.
  // In a crush, it neither walks nor strikes before this.
  Tick waits_until = Tick::never;

  [[nodiscard]] bool waits(Tick now) const { return now < waits_until; }

  static Fields fields() {
    constexpr Audience server = Audience::server;
    return {list_field<&Steering::way>(113, "way", server),
            field<&Steering::aims>(114, "aims", server),
            field<&Steering::held>(115, "holds_down", server),
            field<&Steering::checked>(116, "checked", server),
            field<&Steering::checked_x>(117, "checked_x", server),
            field<&Steering::checked_y>(118, "checked_y", server),
            field<&Steering::has_replanned>(239, "has_replanned", server),
            field<&Steering::waits_until>(200, "waits_until", server)};
  }
};

// An NPC in the middle of a thought. Until that ends, nothing may be spawned or despawned.
struct Agent {
  World& world;
  EntityId id;
  Ground place;
  const Brain& brain;
  Mind& mind;
  Steering& steering;
  Input input{};           // For this tick.
  bool walks = false;      // Whether a task has asked for that in this thought.
  bool fresh = false;      // Whether the running task has only just begun.
  bool tentative = false;  // Whether it is only trying a better option than the one that runs.
};

// The slot that the innermost claim of its branch holds, if any.
EntityId claimed_slot(const Mind& mind);

inline Ground home_of(const Mind& mind) { return {{mind.home_x, mind.home_y}, mind.home_floor}; }

inline void set_home(Mind& mind, const Ground& place) {
  mind.home_x = place.at.x;
  mind.home_y = place.at.y;
  mind.home_floor = place.floor;
}

void shun(Agent& agent, EntityId entity, double seconds);
bool is_shunned(const Agent& agent, EntityId entity);

}  // namespace patina

// What a save records of its map. proto/saved.proto says what each field holds.
#pragma once

#include <string>
#include <vector>

#include "common/location.hpp"

namespace patina {

// Where a map's generated levels lie. All zero if it has none.
struct LevelPlacement {
  int count = 0;
  int floor = 0;  // Of the first.
  int x = 0;      // Of their west edge.

  bool operator==(const LevelPlacement&) const = default;
};

struct SavedMap {
  struct Spawn {
    std::string type{};
    Ground place{};  // Without a facing.
    EntityId entity{};
    bool removed = false;

    bool operator==(const Spawn&) const = default;
  };

  struct LevelSpawn {
    std::string type{};
    int level = 0;

    bool operator==(const LevelSpawn&) const = default;
  };

  LevelPlacement levels{};
  Ground start{};
  std::vector<Spawn> spawns{};
  std::vector<LevelSpawn> level_spawns{};

  bool operator==(const SavedMap&) const = default;
};

}  // namespace patina

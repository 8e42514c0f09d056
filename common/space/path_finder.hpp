// Finds a walker's way around walls and across stairs, tile by tile.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "common/space/terrain.hpp"

namespace patina {

// The middle of a tile, with the floor that a walker is on once it is there.
struct Waypoint {
  Vec2 at{};
  int floor = 0;
};

struct PathGoal {
  std::function<bool(const Waypoint&)> is_reached{};
  // The search looks this way first. Without one, it spreads evenly.
  std::optional<Vec2> toward{};
  // For what stands in the way, other than walls. May be empty.
  std::function<bool(const Waypoint&)> is_blocked{};
};

// It keeps its memory from one search to the next.
class PathFinder {
 public:
  // A search that has looked at this many tiles gives up.
  static constexpr int max_tiles = 4096;

  PathFinder();
  PathFinder(const PathFinder&) = delete;
  PathFinder& operator=(const PathFinder&) = delete;
  ~PathFinder();

  // The places where the way turns or changes floor, and its end, with the first at the back. It
  // cuts no corners and keeps off open edges.
  std::optional<std::vector<Waypoint>> find(const TileMap& map, const Waypoint& from,
                                            const PathGoal& goal);
  // By the last search.
  [[nodiscard]] int tiles_searched() const { return searched_; }

 private:
  struct Search;

  std::unique_ptr<Search> search_;
  int searched_ = 0;
};

// Whether a round body can walk the line without touching anything or leaving its floor.
bool can_walk_straight(const Terrain& terrain, const Waypoint& from, Vec2 to, double radius);

}  // namespace patina

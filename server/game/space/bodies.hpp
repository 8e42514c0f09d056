// The entities that take up room: characters, which can be hit, and solid things, which also block.
#pragma once

#include <vector>

#include "common/space/terrain.hpp"
#include "server/game/space/space.hpp"

namespace patina {

// A part.
struct Body {
  static constexpr double max_side_metres = 8;

  Vec2 half{};
  bool round = false;
  bool wall = false;  // While it is solid, a blast counts it as one.
};

struct Barrier {
  bool blocks = true;

  static Fields fields() { return {field<&Barrier::blocks>(11, "solid")}; }
};

// Indexes like Grid, of the far fewer entities that have a Body.
struct Bodies {
  struct Index {
    Grid grid = Grid();
    double widest_half = 0;

    // Calls `visit(id)` for each that comes within `metres` of the point, on any floor, and for
    // some others. The order depends on history.
    template <class Visit>
    void each_near(Vec2 point, double metres, const Visit& visit) const {
      grid.each_near(point, metres + widest_half, visit);
    }
  };

  Index& of(const Body& body) { return body.round ? discs : boxes; }

  Index discs;
  Index boxes;
};

void give_body(Setup& setup, Type& type, const Body& body);

// For an entity on the ground that has a Body.
Outline outline_of(const Scope& scope, EntityId id);
bool is_solid(const Scope& scope, EntityId id);

// The walls, and what is solid within a distance of a point.
class Surroundings {
 public:
  Surroundings(const Scope& scope, Vec2 point, double metres);

  [[nodiscard]] Terrain terrain() const { return {map_, obstacles_}; }

 private:
  const TileMap& map_;
  std::vector<Outline> obstacles_;
};

// The one check for reach: on one floor, `metres` or less from the target or from its body, and
// with nothing else solid between. Gives the distance.
std::optional<double> reach_to(const Scope& scope, const Ground& from, EntityId target,
                               double metres);

void add_bodies(Setup& setup);

}  // namespace patina

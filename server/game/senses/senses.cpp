#include "server/game/senses/senses.hpp"

#include "server/game/space/bodies.hpp"
#include "server/game/stats/stats.hpp"

namespace patina {

double sight_of(const Scope& scope, EntityId who) {
  return std::min(stat(scope, who, "sight"), max_sight_metres);
}

bool in_plain_view(const Scope& scope, const Ground& from, Vec2 to) {
  bool clear = scope.resource<TileMap>().clear_between(from.at, to, from.floor);
  if (!clear) return false;
  scope.resource<Bodies>().boxes.each_near(
      lerp(from.at, to, 0.5), distance(from.at, to) / 2, [&](EntityId id) {
        if (!scope.part<Body>(id)->wall || !is_solid(scope, id)) return;
        const Outline door = outline_of(scope, id);
        clear = clear && (door.floor != from.floor || !door.sweep(from.at, to));
      });
  return clear;
}

void add_senses(Setup& setup) {
  declare_stat(setup, "sight");
  setup.each_type("character", [](Type& type, const Reader& reader) {
    set_base(type, "sight", reader["sight"].number({0, max_sight_metres}, 6));
  });
}

}  // namespace patina

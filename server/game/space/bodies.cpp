#include "server/game/space/bodies.hpp"

namespace patina {

void give_body(Setup& setup, Type& type, const Body& body) {
  type.parts.emplace<Body>(body);
  double& widest = setup.world.write_resource<Bodies>().of(body).widest_half;
  widest = std::max({widest, body.half.x, body.half.y});
  setup.look(type).body = body.half;
  setup.look(type).round = body.round;
}

Outline outline_of(const Scope& scope, EntityId id) {
  const Body& body = *scope.part<Body>(id);
  return Outline::of(id, *on_ground(scope, id), body.half, body.round);
}

bool is_solid(const Scope& scope, EntityId id) {
  const auto* solid = scope.find<Barrier>(id);
  return solid != nullptr && solid->blocks;
}

Surroundings::Surroundings(const Scope& scope, Vec2 point, double metres)
    : map_(scope.resource<TileMap>()) {
  scope.resource<Bodies>().boxes.each_near(point, metres, [&](EntityId id) {
    if (is_solid(scope, id)) obstacles_.push_back(outline_of(scope, id));
  });
  std::ranges::sort(obstacles_, {}, &Outline::id);
}

std::optional<double> reach_to(const Scope& scope, const Ground& from, EntityId target,
                               double metres) {
  Ground to = *on_ground(scope, target);
  if (scope.has<Barrier>(target)) to.at = outline_of(scope, target).nearest_to(from.at);
  if (!within_range(from, to, metres) || Surroundings(scope, from.at, metres)
                                             .terrain()
                                             .first_contact(from.at, to.at, from.floor, target)) {
    return std::nullopt;
  }
  return distance(from.at, to.at);
}

void add_bodies(Setup& setup) {
  setup.world.declare<Barrier>(starts_with_it);
  setup.catalog.assign(Role::solid, key_of<Barrier>());
  setup.each_part("body", [&](Type& type, const Reader& reader) {
    constexpr Range sides{0.05, Body::max_side_metres};
    const auto size = reader["size"].tuple(2);
    if (setup.section_of(type) != "object") {
      return reader.reject("belongs on an object");
    }
    give_body(setup, type, {Vec2{size[0].number(sides), size[1].number(sides)} * 0.5});
    setup.world.starts_with(type, Barrier{});
  });
}

}  // namespace patina

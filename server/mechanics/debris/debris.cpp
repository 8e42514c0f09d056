#include "server/mechanics/debris/debris.hpp"

#include "server/game/health/health.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/produced.hpp"
#include "server/game/items/read_items.hpp"
#include "server/game/ledger/ledger.hpp"
#include "server/game/space/bodies.hpp"

namespace patina {
namespace {

// A part.
struct Breaks {
  TypeId into{};
  int count = 0;
  double scatter = 0;
};

void scatter(World& world, const Died& death) {
  const auto* breaks = world.part<Breaks>(death.id);
  if (breaks == nullptr) return;
  const Ground centre = whereabouts(world, death.id);
  const Surroundings near(world, centre.at, breaks->scatter);
  Random& random = world.random();
  for (int piece = 0; piece < breaks->count; ++piece) {
    const Angle outward = Angle::from_degrees(360 * (piece + random.between(0, 1)) / breaks->count);
    Vec2 at = centre.at + outward.direction() * (breaks->scatter * random.between(0.4, 1));
    if (near.terrain().bars(centre.at, at, centre.floor)) at = centre.at;
    const auto debris = spawn_at(world, breaks->into,
                                 {at, centre.floor, Angle::from_degrees(random.between(0, 360))});
    if (!debris) continue;
    note_maker(world, *debris, death.id);
    world.raise(Produced{*debris});
  }
}

void read_debris(Setup& setup, Type& type, const Reader& reader) {
  const TypeId into = read_item_type(setup, reader["type"]).value_or(TypeId{});
  type.parts.emplace<Breaks>(into, reader["count"].whole(1, 100, 1),
                             reader["scatter"].number({0, 8}, 0.7));
}

}  // namespace

void add_debris(Setup& setup) {
  setup.world.observe<Died>(scatter);
  setup.each_part("debris",
                  [&](Type& type, const Reader& part) { read_debris(setup, type, part); });
}

}  // namespace patina

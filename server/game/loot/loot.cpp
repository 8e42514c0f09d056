#include "server/game/loot/loot.hpp"

#include "server/game/health/health.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/produced.hpp"
#include "server/game/ledger/ledger.hpp"
#include "server/game/loot/affixes.hpp"
#include "server/game/space/bodies.hpp"
#include "server/game/space/grid.hpp"
#include "server/game/space/space.hpp"
#include "server/game/transactions/stowing.hpp"

namespace patina {
namespace {

constexpr double scatter_metres = 0.6;

// A part.
struct Loot {
  LootTableId table{};
  Ticks refill_ticks = 0;  // 0 for never.
};

// A part.
struct Drops {
  LootTableId table{};
};

// On what has had its loot.
struct Stocked {
  bool stocked = true;
  Tick next_look = Tick::never;  // At the end of which it is stocked again, if it is empty.

  static Fields fields() {
    return {field<&Stocked::stocked>(211, "has_had_loot", Audience::server),
            field<&Stocked::next_look>(212, "loot_refill", Audience::server)};
  }
};

Ground scattered(World& world, const Ground& centre) {
  Random& random = world.random();
  const Angle outward = Angle::from_degrees(random.between(0, 360));
  const Vec2 at = centre.at + outward.direction() * (scatter_metres * random.between(0.3, 1));
  const Surroundings near(world, centre.at, scatter_metres);
  if (near.terrain().bars(centre.at, at, centre.floor)) return centre;
  return {at, centre.floor, outward};
}

std::vector<EntityId> make(World& world, LootTableId table, EntityId where, bool stores) {
  std::vector<EntityId> made;
  for (const LootDraw& draw : draw_loot(world, table, world.random())) {
    const int stack = world.type(draw.type).part<Item>()->traits.stack;
    for (int left = draw.quantity; left > 0; left -= stack) {
      const Ground ground = whereabouts(world, where);
      const Ground at = stores ? ground : scattered(world, ground);
      std::vector<EntityId> stacks;
      const auto create = [&](Transaction& looting) -> Result<> {
        const auto item = looting.create(draw.type, std::min(left, stack), at);
        PATINA_TRY(item);
        // It is new, so a rollback takes these away with it.
        if (draw.rarity) roll_affixes(world, *item, *draw.rarity);
        // What does not fit stays on the ground.
        if (stores) std::ignore = stow(looting, *item, where);
        stacks = looting.new_items();
        return {};
      };
      if (!transact(world, create, name_in_ledger(world, where))) break;
      std::ranges::copy_if(stacks, std::back_inserter(made),
                           [&](EntityId id) { return world.alive(id); });
    }
  }
  return made;
}

bool is_any_item_near(const World& world, EntityId id, double metres,
                      const std::function<bool(TypeId)>& counts) {
  const Ground centre = whereabouts(world, id);
  bool found = false;
  world.resource<Grid>().each_near(centre.at, metres, [&](EntityId other) {
    found = found || (world.part<Item>(other) != nullptr && counts(world.type_of(other).id) &&
                      within_range(centre, *on_ground(world, other), metres));
  });
  return found;
}

// Loot that did not fit counts too, or else each refill would add to it.
bool is_empty(const World& world, EntityId id) {
  if (world.part<Capacity>(id) == nullptr)
    return !is_any_item_near(world, id, scatter_metres, [](TypeId) { return true; });
  if (!belongings_of(world, id).empty()) return false;
  const auto* body = world.part<Body>(id);
  const std::vector<TypeId> types = types_in(world, world.part<Loot>(id)->table);
  return !is_any_item_near(world, id, scatter_metres + (body != nullptr ? length(body->half) : 0),
                           [&](TypeId type) { return std::ranges::count(types, type) > 0; });
}

void stock(World& world, EntityId id) {
  for (const EntityId item : make_loot(world, world.part<Loot>(id)->table, id))
    world.raise(Produced{item, true});
}

void refill(World& world, EntityId id);

void await_refill(World& world, EntityId id) {
  const Ticks ticks = world.part<Loot>(id)->refill_ticks;
  Tick& next = world.write<Stocked>(id).next_look;
  const Tick latest = world.now() + ticks;
  next = ticks == 0 ? Tick::never : next == Tick::never ? latest : std::min(next, latest);
  if (ticks > 0) world.at(next, {id, refill});
}

void refill(World& world, EntityId id) {
  if (!world.has<Away>(id) && !is_dead(world, id) && is_empty(world, id)) stock(world, id);
  world.write<Stocked>(id).next_look = Tick::never;
  await_refill(world, id);
}

void stock_once(World& world, const Spawned& spawned) {
  if (world.part<Loot>(spawned.id) == nullptr) return;
  if (!world.has<Stocked>(spawned.id)) stock(world, spawned.id);
  await_refill(world, spawned.id);
}

void drop_loot(World& world, const Died& death) {
  const auto* drops = world.part<Drops>(death.id);
  if (drops == nullptr) return;
  for (const EntityId item : make(world, drops->table, death.id, false))
    world.raise(Produced{item});
}

// A table's name, or a table with more.
void read_loot(Setup& setup, Type& type, const Reader& reader) {
  if (type.part<Item>() != nullptr) return reader.reject("belongs on an object or a character");
  Loot& loot = type.parts.emplace<Loot>(
      loot_table_named(setup, reader.is_text() ? reader : reader["table"]));
  if (!reader.is_text() && reader["refill"])
    loot.refill_ticks = setup.world.rate().ticks(reader["refill"].number(interval_range));
}

}  // namespace

std::vector<EntityId> make_loot(World& world, LootTableId table, EntityId where) {
  return make(world, table, where, world.part<Capacity>(where) != nullptr);
}

void withhold_loot(World& world, EntityId id) {
  if (world.part<Loot>(id) != nullptr) world.write<Stocked>(id);
}

void add_loot(Setup& setup) {
  World& world = setup.world;
  add_affixes(setup);
  add_loot_tables(setup);
  world.declare<Stocked>(is_not_the_world);
  setup.each_part("loot", [&](Type& type, const Reader& part) { read_loot(setup, type, part); });
  setup.each_part("drops", [&](Type& type, const Reader& reader) {
    if (!setup.lists(type, "health")) reader.reject("needs a 'health' part");
    type.parts.emplace<Drops>(loot_table_named(setup, reader));
  });
  if (setup.content.all("loot").empty()) return;
  world.observe<Spawned>(stock_once);
  world.observe<Died>(drop_loot);
}

}  // namespace patina

#include "server/sim/saving/rebuilding.hpp"

#include <tuple>

#include "server/game/hands/hands.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/moves.hpp"
#include "server/game/maps/map_edits.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/space/clearance.hpp"
#include "server/game/space/space.hpp"
#include "server/sim/saving/live_migration.hpp"

namespace patina {
namespace {

Ground open_ground_near(World& world, const Ground& wanted) {
  constexpr int farthest_tiles = 16;
  const auto& tiles = world.resource<TileMap>();
  const auto [width, height, floors] = tiles.size();
  const Vec2 from{std::clamp<double>(wanted.at.x, 0, width),
                  std::clamp<double>(wanted.at.y, 0, height)};
  std::optional<Ground> nearest;
  each_tile({tile_of(from.x) - farthest_tiles, tile_of(from.y) - farthest_tiles,
             2 * farthest_tiles + 1, 2 * farthest_tiles + 1},
            [&](int x, int y) {
              const Ground middle{
                  {x + 0.5, y + 0.5}, std::clamp(wanted.floor, 0, floors - 1), wanted.facing};
              if (nearest && distance(middle.at, from) >= distance(nearest->at, from)) return;
              if (check_ground(tiles, middle)) nearest = middle;
            });
  return nearest ? *nearest : pick_start(world, std::clamp(wanted.floor, 0, floors - 1));
}

bool may_change_live(const World& earlier, const World& later) {
  const Levels& before = earlier.resource<OpenMap>().levels;
  const Levels& after = later.resource<OpenMap>().levels;
  return !(before.hidden || before.generated || after.hidden || after.generated) ||
         (before == after &&
          earlier.resource<TileMap>().size() == later.resource<TileMap>().size());
}

class Placer {
 public:
  Placer(World& world, std::vector<Placing> held_ones)
      : world_(world), held_(std::move(held_ones)) {
    std::ranges::sort(held_, {}, [](const Placing& placing) {
      return std::tuple{holder_in(placing), placing.yields, held(placing.location)->slot,
                        placing.id};
    });
  }

  void set_down(EntityId id, Ground ground) {
    const auto& tiles = world_.resource<TileMap>();
    if (!check_ground(tiles, ground)) {
      ground = open_ground_near(world_, ground);
      ++moved_;
    }
    ground.floor = tiles.landing_floor(ground.at, ground.floor);
    put_on_ground(id, ground);
    refill(id);
  }

  std::size_t finish() {
    // Those whose holder is gone come first, so that what they hold stays in them.
    for (const bool lost_only : {true, false}) {
      for (const Placing& placing : held_) {
        const EntityId holder = holder_in(placing);
        if (world_.has<Place>(placing.id) ||
            (lost_only && holder != the_world && world_.alive(holder))) {
          continue;
        }
        set_down(placing.id, pick_start(world_));
        ++moved_;
      }
    }
    for (const EntityId id : placed_) {
      if (needs_clearing(world_, id)) keep_clear(world_, id);
    }
    return moved_;
  }

 private:
  static EntityId holder_in(const Placing& placing) { return holder_of(placing.location); }

  // As `relocate`, which would queue a command for every entity.
  void put_on_ground(EntityId id, const Ground& ground) {
    relocate_to_clear_place(world_, id, ground);
    placed_.push_back(id);
  }

  void refill(EntityId holder) {
    std::vector<EntityId> items;
    std::vector<EntityId> displaced;
    for (const Placing& placing : std::ranges::equal_range(held_, holder, {}, holder_in)) {
      if (world_.has<Place>(placing.id)) continue;
      put_on_ground(items.emplace_back(placing.id), whereabouts(world_, holder));
      if (!put_back_as_saved(world_, placing.id, placing.location)) displaced.push_back(placing.id);
    }
    moved_ += displaced.size();
    for (const EntityId id : displaced) {
      const auto* item = world_.part<Item>(id);
      const auto to = item != nullptr ? destination_for(world_, holder, *item) : std::nullopt;
      if (to) std::ignore = put_back(world_, id, *to);
    }
    for (const EntityId item : items) refill(item);
  }

  World& world_;
  std::vector<Placing> held_;
  std::vector<EntityId> placed_;
  std::size_t moved_ = 0;
};

}  // namespace

std::size_t place_all(World& world, std::span<const Placing> placings) {
  const auto is_held = [](const Placing& placing) { return held(placing.location) != nullptr; };
  std::vector<Placing> held_ones;
  std::ranges::copy_if(placings, std::back_inserter(held_ones), is_held);
  Placer placer(world, std::move(held_ones));
  for (const Placing& placing : placings) {
    if (!is_held(placing)) placer.set_down(placing.id, std::get<Ground>(placing.location));
  }
  return placer.finish();
}

PackedKeepsakes pack_keepsakes(const World& world, bool with_transient) {
  PackedKeepsakes packed;
  for (const Keepsake& keepsake : world.resource<Keepsakes>()) {
    if (with_transient || !keepsake.is_transient)
      packed.emplace(keepsake.name, keepsake.pack(world));
  }
  return packed;
}

void raise_spawned(World& world, const Inherited& from, const PackedKeepsakes& keepsakes) {
  for (const Keepsake& keepsake : world.resource<Keepsakes>()) {
    const auto packed = keepsakes.find(keepsake.name);
    if (packed != keepsakes.end()) keepsake.unpack(world, packed->second);
  }
  world.raise(from);
  world.raise(Spawned{the_world});
  const std::vector<EntityId> ids = world.entities().all();
  world.later([all = std::span(ids)](World& settling) {
    for (const EntityId id : all) settling.notify(Spawned{id});
  });
  world.settle();
}

Result<std::vector<std::string>> take_over(World& world, Content& content, const World& earlier,
                                           Orphans& orphans) {
  PATINA_TRY(migrate_entities(world, earlier, orphans));
  const auto& old_map = earlier.resource<OpenMap>();
  PATINA_TRY(open_map(world, content, old_map.name));
  const auto& tiles = world.resource<TileMap>();
  if (!may_change_live(earlier, world)) {
    return fail(
        "the map {} has hidden or generated levels, so a change to its size or to those needs a "
        "restart",
        old_map.name);
  }
  world.write_resource<SpawnRecord>().map = earlier.resource<SpawnRecord>().map;
  MapEdits edits(world, earlier);
  std::vector<Placing> placings;
  placings.reserve(world.entities().count());
  for (const EntityId id : world.entities().all()) {
    auto* ground = std::get_if<Ground>(
        &placings.emplace_back(Placing{id, earlier.get<Place>(id).location}).location);
    if (ground == nullptr) continue;
    *ground = edits.place_of(id, *ground);
    if (const auto open = check_ground(tiles, *ground);
        !open && !earlier.has<Away>(id) && !edits.removes(id)) {
      return fail("in the map {}, {}, and {} {} is there", old_map.name, open.error(),
                  world.type_of(id).name, raw(id));
    }
  }
  place_all(world, placings);
  for (auto& [name, schedule] : world.write_resource<Schedules>()) {
    const auto before = earlier.resource<Schedules>().find(name);
    if (before != earlier.resource<Schedules>().end()) schedule.inherit(before->second);
  }
  const EarlierContent before{
      [&](std::string_view name) { return earlier.store_named(name) != nullptr; },
      [&](EntityId id) -> const Bundle& { return earlier.type_of(id).initial; }};
  raise_spawned(world, {&before, &earlier}, pack_keepsakes(earlier, true));
  return edits.finish();
}

}  // namespace patina

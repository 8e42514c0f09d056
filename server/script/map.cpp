// What scripts can ask of the map and do to it, and the cues that they show on it.

#include <array>

#include "common/text.hpp"
#include "server/game/cues.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/maps/tile_changes.hpp"
#include "server/game/maps/zones.hpp"
#include "server/game/senses/senses.hpp"
#include "server/game/space/space.hpp"
#include "server/script/bindings.hpp"
#include "server/script/world_arguments.hpp"

namespace patina {
namespace {

constexpr double max_sight_line_metres = 256;
constexpr std::size_t max_cues_per_tick = 16'384;
// In the order of Tile.
constexpr std::array<const char*, tile_kinds> tile_names{
    nullptr, "open", "wall", "air", "stairs_up", "stairs_down", "low_wall"};

int tile(lua_State* lua) {
  const auto& tiles = to_read(lua).resource<TileMap>();
  const Ground place = ground_at(lua, 1);
  lua_pushstring(
      lua, tile_names[raw(tiles.tile(tile_of(place.at.x), tile_of(place.at.y), place.floor))]);
  return 1;
}

// KIND X Y [FLOOR]
int set_tile(lua_State* lua) {
  World& world = to_change(lua);
  const std::string_view kind = text_at(lua, 1);
  if (kind != "open" && kind != "wall")
    raise(lua, "a tile can be made 'open' or 'wall', not '{}'", kind);
  const Ground place = ground_at(lua, 2);
  Mod::of(lua).charge(2000 + std::ssize(world.resource<OpenMap>().spawns) +
                      std::ssize(world.store_of<Away>().ids()));
  return answer(lua, change_tile(world, tile_of(place.at.x), tile_of(place.at.y), place.floor,
                                 kind == "wall" ? Tile::wall : Tile::open));
}

// ENTITY OTHER, or ENTITY X Y
int line_of_sight(lua_State* lua) {
  const World& world = to_read(lua);
  const Ground from = whereabouts(world, entity_at(lua, 1, world));
  const Ground to = lua_isnoneornil(lua, 3) ? whereabouts(world, entity_at(lua, 2, world))
                                            : ground_at(lua, 2, from.floor);
  Mod::of(lua).charge(400);
  lua_pushboolean(lua, static_cast<int>(within_range(from, to, max_sight_line_metres) &&
                                        in_plain_view(world, from, to.at)));
  return 1;
}

int in_zone(lua_State* lua) {
  const World& world = to_read(lua);
  Mod::of(lua).charge(std::ssize(world.resource<OpenMap>().zones));
  lua_pushboolean(lua, static_cast<int>(is_in_zone(world, entity_at(lua, 1, world),
                                                   lower_case(text_at(lua, 2)))));
  return 1;
}

Result<> show_own_cue(World& world, std::size_t number, EntityId on, Ground place) {
  auto& fresh = world.write_resource<Cues>().fresh;
  if (fresh.size() >= max_cues_per_tick)
    return fail("{} cues may be shown in a tick", max_cues_per_tick);
  Cue cue{world.resource<Catalog>().cues[number].cue};
  if (on == EntityId::none) {
    PATINA_TRY(check_ground(world.resource<TileMap>(), place));
    cue.place = to_pose(place);
  } else if (!world.alive(on) || is_away(world, on)) {
    return fail("{} is not there", raw(on));
  } else {
    place = whereabouts(world, on);
    cue.source = root_holder_of(world, on);
    cue.type = world.type_of(cue.source).id;
  }
  fresh.push_back({cue, place.at, place.floor});
  return {};
}

// NAME ENTITY, or NAME X Y [FLOOR]
int cue(lua_State* lua) {
  check_running(lua);
  const Mod& mod = Mod::of(lua);
  const std::size_t number = definition_named(lua, "cue", text_at(lua, 1));
  const bool is_on_entity = lua_isnoneornil(lua, 3);
  return now_or_later(lua,
                      [number, on = is_on_entity ? entity_at(lua, 2, mod.home()) : EntityId::none,
                       place = is_on_entity ? Ground() : ground_at(lua, 2)](World& world) {
                        return show_own_cue(world, number, on, place);
                      });
}

}  // namespace

void bind_map(Binder& binder) {
  binder.functions({{"tile", tile},
                    {"set_tile", set_tile},
                    {"line_of_sight", line_of_sight},
                    {"in_zone", in_zone},
                    {"cue", cue}});
}

}  // namespace patina
